// The question, the prediction and the explanation.

#include <QButtonGroup>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QRadioButton>

#include "ui/charts/diagram_view.hpp"
#include "ui/lessons/steps.hpp"
#include "ui/widgets/file_dialogs.hpp"
#include "ui/widgets/labels.hpp"

namespace clferry {
namespace {

QWidget* predictionForm(LessonState& state) {
  auto* form = new QWidget;
  auto* grid = new QGridLayout(form);
  grid->setContentsMargins(0, 0, 0, 0);
  grid->setSpacing(18);
  grid->setColumnStretch(0, 1);
  const auto& claims = state.sheet()->lesson.claims;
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
      answer->setChecked(state.sheet()->prediction(i) == ruling);
      QObject::connect(answer, &QRadioButton::clicked, [=, &state] { state.predict(i, ruling); });
    }
  }
  return form;
}

}  // namespace

QWidget* questionStep(LessonState& state) {
  const ReadingStep step;
  QLabel* question = headingLabel("question");
  QLabel* introduction = plainLabel("introduction");
  auto* diagram = new DiagramView;
  for (QWidget* part : std::array<QWidget*, 3>{question, introduction, diagram})
    step.column->addWidget(part);
  step.column->addStretch();
  QObject::connect(&state, &LessonState::opened, step.widget, [=, &state] {
    const Lesson& lesson = state.sheet()->lesson;
    question->setText(qtText(lesson.question));
    introduction->setText(qtText(lesson.introduction));
    diagram->setDiagram(lesson.diagram);
  });
  return step.widget;
}

QWidget* predictionStep(LessonState& state) {
  const ReadingStep step;
  QLabel* how = plainLabel("predictionHint");
  auto* holder = new QVBoxLayout;
  step.column->addWidget(headingLabel("predict", "Which claims will hold on this computer?"));
  step.column->addWidget(how);
  step.column->addSpacing(6);
  step.column->addLayout(holder);
  step.column->addStretch();
  const auto update = [=, &state] {
    how->setText(state.predictionStands()
                     ? "The figures are out, so your prediction stands."
                     : "People have said each of these, on other hardware. Decide before you run.");
    for (auto* answer : step.widget->findChildren<QRadioButton*>())
      answer->setEnabled(!state.predictionStands());
  };
  QObject::connect(&state, &LessonState::opened, step.widget, [=, &state] {
    if (holder->count() > 0) delete holder->itemAt(0)->widget();
    holder->addWidget(predictionForm(state));
    // New widgets join the end of the window's tab order.
    QWidget* before = step.widget;
    for (auto* answer : step.widget->findChildren<QRadioButton*>())
      QWidget::setTabOrder(std::exchange(before, answer), answer);
    update();
  });
  QObject::connect(&state, &LessonState::started, step.widget, update);
  QObject::connect(&state, &LessonState::judged, step.widget, update);
  return step.widget;
}

QWidget* explanationStep(LessonState& state, const std::function<void(const QString&)>& tryAgain) {
  const ReadingStep step;
  QLabel* explanation = plainLabel("explanation");
  QLabel* tryHeading = headingLabel("try", "Change something");
  QLabel* hint = plainLabel("hint");
  QPushButton* again = stepButton("tryAgain", "Tr&y It");
  auto* student = new QLineEdit;
  student->setObjectName("student");
  student->setPlaceholderText("Your name, for the page");
  student->setAccessibleName("Your name");
  auto* answer = new QPlainTextEdit;
  answer->setObjectName("answer");
  answer->setAccessibleName("Your answer");
  answer->setTabChangesFocus(true);
  answer->setFixedHeight(answer->fontMetrics().lineSpacing() * 7);
  QPushButton* save = stepButton("export", "&Export as HTML…");
  auto* handIn = new QHBoxLayout;
  handIn->addWidget(student, 1);
  handIn->addWidget(save);
  handIn->addStretch(1);
  step.column->addWidget(headingLabel("why", "Why"));
  for (QLabel* part : {explanation, tryHeading, hint}) step.column->addWidget(part);
  step.column->addWidget(again, 0, Qt::AlignLeft);
  step.column->addWidget(headingLabel("handIn", "Hand it in"));
  step.column->addWidget(answer);
  step.column->addLayout(handIn);
  step.column->addStretch();

  QObject::connect(&state, &LessonState::opened, step.widget, [=, &state] {
    const Lesson& lesson = state.sheet()->lesson;
    explanation->setText(qtText(lesson.explanation));
    hint->setText(qtText(lesson.variation.hint));
    const QSignalBlocker quiet(answer);
    answer->setPlaceholderText(qtText(lesson.question) + " Answer in your own words.");
    answer->setPlainText(qtText(state.sheet()->answer));
    student->setText(qtText(state.sheet()->student));
    for (QWidget* part : std::array<QWidget*, 3>{tryHeading, hint, again})
      part->setVisible(!hint->text().isEmpty());
  });
  const auto keepWords = [=, &state] { state.setWords(student->text(), answer->toPlainText()); };
  QObject::connect(student, &QLineEdit::textEdited, keepWords);
  QObject::connect(answer, &QPlainTextEdit::textChanged, keepWords);
  QObject::connect(again, &QPushButton::clicked, [=, &state] {
    tryAgain(qtText(describe(state.sheet()->lesson.variation.options)));
  });
  QObject::connect(save, &QPushButton::clicked, [=, &state] {
    askToSave(save->window(), "Export the Lesson", qtText(state.sheet()->lesson.name) + ".html",
              [=, &state](const QString& path) {
                keepWords();
                state.exportPage(path);
              });
  });
  return step.widget;
}

}  // namespace clferry
