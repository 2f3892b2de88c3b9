// The question, the prediction and the explanation.

#include <QButtonGroup>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QRadioButton>

#include "ui/files/file_dialogs.hpp"
#include "ui/labels.hpp"
#include "ui/lessons/diagram_view.hpp"
#include "ui/lessons/page.hpp"

namespace clferry {
namespace {

QWidget* predictionForm(Classroom& room) {
  auto* form = new QWidget;
  auto* grid = new QGridLayout(form);
  grid->setContentsMargins(0, 0, 0, 0);
  grid->setSpacing(18);
  grid->setColumnStretch(0, 1);
  const auto& claims = room.sheet()->lesson.claims;
  for (std::size_t i = 0; i < claims.size(); ++i) {
    const int row = static_cast<int>(i);
    QLabel* says = plainLabel("claim");
    says->setText(qtText(claims[i].says));
    grid->addWidget(says, row, 0);
    auto* answers = new QButtonGroup(form);
    for (const Ruling ruling : {Ruling::holds, Ruling::doesNotHold}) {
      auto* answer = new QRadioButton(asTitle(name(ruling)));
      answer->setObjectName(QString("%1 %2").arg(row + 1).arg(qtText(name(ruling))));
      answer->setAccessibleDescription(says->text());
      grid->addWidget(answer, row, static_cast<int>(answers->buttons().size()) + 1);
      answers->addButton(answer);
      QObject::connect(answer, &QRadioButton::clicked, [=, &room] { room.predict(i, ruling); });
    }
  }
  return form;
}

}  // namespace

QWidget* questionPage(Classroom& room) {
  const ReadingPage page;
  QLabel* question = headingLabel("question");
  QLabel* introduction = plainLabel("introduction");
  auto* diagram = new DiagramView;
  for (QWidget* part : std::array<QWidget*, 3>{question, introduction, diagram})
    page.column->addWidget(part);
  page.column->addStretch();
  QObject::connect(&room, &Classroom::opened, page.widget, [=, &room] {
    const Lesson& lesson = room.sheet()->lesson;
    question->setText(qtText(lesson.question));
    introduction->setText(qtText(lesson.introduction));
    diagram->setDiagram(lesson.diagram);
  });
  return page.widget;
}

QWidget* predictionPage(Classroom& room) {
  const ReadingPage page;
  QLabel* how = plainLabel("predictionHint");
  auto* holder = new QVBoxLayout;
  page.column->addWidget(headingLabel("predict", "Which claims will hold on this computer?"));
  page.column->addWidget(how);
  page.column->addSpacing(6);
  page.column->addLayout(holder);
  page.column->addStretch();
  const auto update = [=, &room] {
    how->setText(room.predictionStands()
                     ? "The figures are out, so your prediction stands."
                     : "People have said each of these, on other hardware. Decide before you run.");
    for (auto* answer : page.widget->findChildren<QRadioButton*>())
      answer->setEnabled(!room.predictionStands());
  };
  QObject::connect(&room, &Classroom::opened, page.widget, [=, &room] {
    if (holder->count() > 0) delete holder->itemAt(0)->widget();
    holder->addWidget(predictionForm(room));
    // New widgets join the end of the window's tab order.
    QWidget* before = page.widget;
    for (auto* answer : page.widget->findChildren<QRadioButton*>())
      QWidget::setTabOrder(std::exchange(before, answer), answer);
    update();
  });
  QObject::connect(&room, &Classroom::runningChanged, page.widget, update);
  QObject::connect(&room, &Classroom::judged, page.widget, update);
  return page.widget;
}

QWidget* explanationPage(Classroom& room, const std::function<void(const QString&)>& tryAgain) {
  const ReadingPage page;
  QLabel* explanation = plainLabel("explanation");
  QLabel* tryHeading = headingLabel("try", "Change something");
  QLabel* hint = plainLabel("hint");
  QPushButton* again = pageButton("tryAgain", "&Try It");
  auto* student = new QLineEdit;
  student->setObjectName("student");
  student->setPlaceholderText("Your name, for the page");
  student->setAccessibleName("Your name");
  QPushButton* save = pageButton("export", "&Export as HTML…");
  auto* handIn = new QHBoxLayout;
  handIn->addWidget(student, 1);
  handIn->addWidget(save);
  handIn->addStretch(1);
  page.column->addWidget(headingLabel("why", "Why"));
  for (QLabel* part : {explanation, tryHeading, hint}) page.column->addWidget(part);
  page.column->addWidget(again, 0, Qt::AlignLeft);
  page.column->addWidget(headingLabel("handIn", "Hand it in"));
  page.column->addLayout(handIn);
  page.column->addStretch();

  QObject::connect(&room, &Classroom::opened, page.widget, [=, &room] {
    const Lesson& lesson = room.sheet()->lesson;
    explanation->setText(qtText(lesson.explanation));
    hint->setText(qtText(lesson.variation.hint));
    for (QWidget* part : std::array<QWidget*, 3>{tryHeading, hint, again})
      part->setVisible(!hint->text().isEmpty());
  });
  QObject::connect(again, &QPushButton::clicked, [=, &room] {
    tryAgain(qtText(describe(room.sheet()->lesson.variation.options)));
  });
  QObject::connect(save, &QPushButton::clicked, [=, &room] {
    askToSave(save->window(), "Export the Lesson", qtText(room.sheet()->lesson.name) + ".html",
              [=, &room](const QString& path) { room.exportPage(path, student->text()); });
  });
  return page.widget;
}

}  // namespace clferry
