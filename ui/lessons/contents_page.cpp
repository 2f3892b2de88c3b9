#include <QFileInfo>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QTreeWidget>

#include "core/files/lessons/lesson_file.hpp"
#include "ui/files/file_dialogs.hpp"
#include "ui/labels.hpp"
#include "ui/lessons/page.hpp"

namespace clferry {

QWidget* contentsPage(Classroom& room) {
  const ReadingPage page;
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

  QPushButton* begin = pageButton("begin", "&Begin This Lesson");
  QPushButton* open = pageButton("openLesson", "&Open a Lesson File…");
  QPushButton* copy = pageButton("copyLesson", "Save a &Copy to Edit…");
  auto* buttons = new QHBoxLayout;
  buttons->addWidget(begin);
  buttons->addStretch();
  buttons->addWidget(open);
  buttons->addWidget(copy);
  QLabel* how = plainLabel("how");
  how->setText(
      "Each lesson puts a few well-known claims to the test. You predict, measure them on this "
      "computer, and compare with recorded runs from other devices.");
  page.column->addWidget(headingLabel("contents", "Choose a lesson"));
  page.column->addWidget(how);
  page.column->addWidget(list, 1);
  page.column->addLayout(buttons);
  page.widget->setFocusProxy(list);

  QObject::connect(list, &QTreeWidget::itemActivated, begin, &QPushButton::click);
  QObject::connect(begin, &QPushButton::clicked, [=, &room] { room.open(chosen()); });
  QObject::connect(open, &QPushButton::clicked, [=, &room] {
    askToOpen(open->window(), "Open a Lesson", "Lessons (*.toml);;All files (*)",
              [&room](const QString& path) { room.open(path); });
  });
  QObject::connect(copy, &QPushButton::clicked, [=, &room] {
    askToSave(copy->window(), "Save a Copy", QFileInfo(chosen()).fileName(),
              [lesson = chosen(), &room](const QString& path) { room.copyLesson(lesson, path); });
  });
  return page.widget;
}

}  // namespace clferry
