// The question, the prediction and the explanation.

#include <QButtonGroup>
#include <QGridLayout>
#include <QPlainTextEdit>
#include <QRadioButton>

#include "ui/charts/diagram_view.hpp"
#include "ui/lessons/pages.hpp"
#include "ui/lessons/steps.hpp"
#include "ui/session/file_actions.hpp"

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
    QLabel* says = plainLabel("claim", qtText(claims[i].says));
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
  QLabel* question = headingLabel("question");
  QLabel* introduction = plainLabel("introduction");
  auto* diagram = new DiagramView;
  QWidget* step = readingStep({question, introduction, diagram, spareRoom()});
  QObject::connect(&state, &LessonState::opened, step, [=, &state] {
    const Lesson& lesson = state.sheet()->lesson;
    question->setText(qtText(lesson.question));
    introduction->setText(qtText(lesson.introduction));
    diagram->setDiagram(lesson.diagram);
  });
  return step;
}

QWidget* predictionStep(LessonState& state) {
  QLabel* how = plainLabel("predictionHint");
  auto* holder = new QVBoxLayout;
  holder->setContentsMargins(0, 6, 0, 0);
  QWidget* step = readingStep({headingLabel("predict", "Which claims will hold on this computer?"),
                               how, holder, spareRoom()});
  const auto update = [=, &state] {
    how->setText(state.predictionStands()
                     ? "The figures are out, so your prediction stands."
                     : "People have said each of these, on other hardware. Decide before you run.");
    for (auto* answer : step->findChildren<QRadioButton*>())
      answer->setEnabled(!state.predictionStands());
  };
  QObject::connect(&state, &LessonState::opened, step, [=, &state] {
    if (holder->count() > 0) delete holder->itemAt(0)->widget();
    holder->addWidget(predictionForm(state));
    // New widgets join the end of the window's tab order.
    QWidget* before = step;
    for (auto* answer : step->findChildren<QRadioButton*>())
      QWidget::setTabOrder(std::exchange(before, answer), answer);
    update();
  });
  QObject::connect(&state, &LessonState::started, step, update);
  QObject::connect(&state, &LessonState::judged, step, update);
  return step;
}

QWidget* explanationStep(LessonState& state, Page& page, const std::function<void()>& tryAgain) {
  QLabel* explanation = plainLabel("explanation");
  QLabel* tryHeading = headingLabel("try", "Change something");
  QLabel* hint = plainLabel("hint");
  QPushButton* again = pushButton("tryAgain", "Tr&y It", {}, tryAgain);
  QLineEdit* student = textField("student", "Your name", {});
  student->setAccessibleName("Your name");
  auto* answer = new QPlainTextEdit;
  answer->setObjectName("answer");
  answer->setAccessibleName("Your answer");
  answer->setTabChangesFocus(true);
  answer->setFixedHeight(answer->fontMetrics().lineSpacing() * 6);
  QPushButton* save = pushButton("export", "&Export the Hand-In…");
  QWidget* step =
      readingStep({headingLabel("why", "Why"), explanation, tryHeading, hint,
                   sideBySide({again, spareRoom()}), headingLabel("handIn", "Hand it in"), answer,
                   sideBySide({{student, 1}, save, spareRoom(1)}), spareRoom()});

  QObject::connect(&state, &LessonState::opened, step, [=, &state] {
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
  auto* exports = new FileActions(page, [&state] { return state.revealed(); });
  for (const auto signal : {&LessonState::opened, &LessonState::judged})
    QObject::connect(&state, signal, exports, &FileActions::update);
  const QAction* handIn = exports->add("Export the &Hand-In…", {}, [=, &state] {
    if (state.sheet()->student.empty()) {
      student->setFocus();
      return state.tasks().report("a hand-in needs your name; type it at the end of step 6");
    }
    Q_EMIT state.tasks().problemsOutdated();
    askAndSave(save->window(), state.tasks(), "Export the Hand-In", fileNameOf(*state.sheet()),
               [&state] { return writerOf(worksheetPage(*state.sheet())); });
  });
  QObject::connect(save, &QPushButton::clicked, handIn, &QAction::trigger);
  return step;
}

}  // namespace clferry
