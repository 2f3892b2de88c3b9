#include <QFileInfo>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QTreeWidget>

#include "core/lessons/lesson_file.hpp"
#include "ui/lessons/steps.hpp"
#include "ui/widgets/file_dialogs.hpp"
#include "ui/widgets/labels.hpp"

namespace clferry {

void askForLesson(QWidget* window, LessonState& state) {
  askToOpen(window, "Open a Lesson", "Lessons (*.toml);;All files (*)",
            [&state](const QString& path) { state.open(path); });
}

QWidget* contentsStep(LessonState& state, const Session& session) {
  const ReadingStep step;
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

  QPushButton* begin = stepButton("begin", "&Begin This Lesson");
  QPushButton* open = stepButton("openLesson", "&Open a Lesson File…");
  QPushButton* copy = stepButton("copyLesson", "Save a &Copy to Edit…");
  auto* buttons = new QHBoxLayout;
  buttons->addWidget(begin);
  buttons->addStretch();
  buttons->addWidget(open);
  buttons->addWidget(copy);
  QLabel* how = plainLabel("how");
  const QString method =
      "Each lesson puts a few well-known claims to the test. You predict, measure them on this "
      "computer, and compare with recorded runs from other devices.";
  how->setText(method);
  QObject::connect(&session, &Session::scanned, how, [=, &session] {
    const bool none = session.inventory().devices.empty();
    how->setText(method + (none ? " With no device, they still work with their recordings." : ""));
  });
  step.column->addWidget(headingLabel("contents", "Choose a lesson"));
  step.column->addWidget(how);
  step.column->addWidget(list, 1);
  step.column->addLayout(buttons);
  step.widget->setFocusProxy(list);

  QObject::connect(list, &QTreeWidget::itemActivated, begin, &QPushButton::click);
  QObject::connect(begin, &QPushButton::clicked, [=, &state] { state.open(chosen()); });
  QObject::connect(open, &QPushButton::clicked,
                   [=, &state] { askForLesson(open->window(), state); });
  QObject::connect(copy, &QPushButton::clicked, [=, &state] {
    askToSave(copy->window(), "Save a Copy", QFileInfo(chosen()).fileName(),
              [lesson = chosen(), &state](const QString& path) { state.copyLesson(lesson, path); });
  });
  return step.widget;
}

}  // namespace clferry
