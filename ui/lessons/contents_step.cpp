#include <QFileInfo>
#include <QHeaderView>
#include <QTreeWidget>

#include "core/lessons/lesson_file.hpp"
#include "ui/lessons/steps.hpp"
#include "ui/session/file_actions.hpp"

namespace clferry {

void askForLesson(QWidget* window, LessonState& state) {
  askToOpen(window, "Open a Lesson", "Lessons (*.toml);;All files (*)",
            [&state](const QString& path) { state.open(path); });
}

QWidget* contentsStep(LessonState& state, const Session& session, QAction* gather) {
  auto* list = new QTreeWidget;
  list->setObjectName("lessons");
  list->setAccessibleName("Lessons");
  list->setHeaderLabels({"Lesson", "Its question"});
  list->setRootIsDecorated(false);
  list->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
  const QStringList paths = builtInLessons();
  for (const QString& path : paths) {
    const Lesson lesson = openLesson(path);
    list->addTopLevelItem(new QTreeWidgetItem(
        {QString(" %1  %2    ").arg(list->topLevelItemCount() + 1).arg(qtText(lesson.title)),
         qtText(lesson.question)}));
    list->topLevelItem(list->topLevelItemCount() - 1)->setSizeHint(1, {0, 44});
  }
  list->setCurrentItem(list->topLevelItem(0));
  const auto chosen = [=] { return paths.at(list->currentIndex().row()); };

  QPushButton* begin = pushButton("begin", "&Begin", {}, [=, &state] { state.open(chosen()); });
  QPushButton* open = pushButton("openLesson", "&Open a Lesson File…", {},
                                 [=, &state] { askForLesson(list->window(), state); });
  QPushButton* copy = pushButton("copyLesson", "Save a &Copy to Edit…", {}, [=, &state] {
    askAndSave(list->window(), state.tasks(), "Save a Copy", QFileInfo(chosen()).fileName(),
               [lesson = chosen()] { return writerOf(lessonText(lesson).toStdString()); });
  });
  QPushButton* gatherClass =
      pushButton("gather", "&Gather a Class…", gather->toolTip(), [gather] { gather->trigger(); });
  QObject::connect(list, &QTreeWidget::itemActivated, begin, &QPushButton::click);
  const QString method =
      "Each lesson puts a few well-known claims to the test. You predict, measure them on this "
      "computer, and compare with recorded runs from other devices.";
  QLabel* how = plainLabel("how", method);
  QObject::connect(&session, &Session::scanned, how, [=, &session] {
    const bool none = session.inventory().devices.empty();
    how->setText(method + (none ? " With no device, they still work with their recordings." : ""));
  });
  QWidget* step = readingStep({headingLabel("contents", "Choose a lesson"),
                               how,
                               {list, 1},
                               sideBySide({begin, spareRoom(), open, copy, gatherClass})});
  step->setFocusProxy(list);
  return step;
}

}  // namespace clferry
