#include "ui/advice/advice_page.hpp"

#include <QBoxLayout>

#include "core/advice/answer_text.hpp"
#include "core/advice/program_file.hpp"
#include "ui/advice/answer_panel.hpp"
#include "ui/advice/question_form.hpp"
#include "ui/widgets/file_dialogs.hpp"
#include "ui/widgets/labels.hpp"

namespace clferry {

AdvicePage::AdvicePage(Session& session)
    : Page(session, {.name = "Advice",
                     .shortcut = "Ctrl+D",
                     .icon = "M12 2v3M12 13v9M8 22h8M4 5h13l4 4l-4 4H4z",
                     .verb = "Advise"}),
      form_(new QuestionForm(session.frame())),
      answer_(new AnswerPanel) {
  setWindowTitle("Advice");
  (new QVBoxLayout(this))->setContentsMargins(0, 0, 0, 0);
  layout()->addWidget(answer_);
  answer_->showMessage("Which route should my frames take?",
                       "Describe your frame or open one, and press Advise. clferry measures the "
                       "routes that apply, ranks them, and writes a program for the best.");
  menu(Menu::file).addAction(answer_->saveAction());
  connect(answer_, &AnswerPanel::saveAsked, this, &AdvicePage::saveProgram);
  connect(form_, &QuestionForm::changed, answer_, &AnswerPanel::markOutOfDate);
  connect(&session.devices(), &DeviceFields::changed, answer_, &AnswerPanel::markOutOfDate);
}

QWidget* AdvicePage::settings() const { return form_; }

void AdvicePage::run() {
  session().run<PlanRunner>(*this, [this](PlanRunner& runner) { start(runner); });
}

void AdvicePage::start(PlanRunner& runner) {
  const advice::Question question = form_->question();
  const DeviceInfo& device = *session().devices().device();
  advisor_.emplace(question, session().catalog(), device);
  runner.start(advisor_->job(session().frame().image()));
  answer_->showMessage(qtText(device.name + " · " + advice::titleOf(question)),
                       "Measuring. Other work on this computer would disturb the times.");
  connect(&runner, &PlanRunner::finished, this, [this, &runner] {
    const advice::Answer answer = advisor_->answer(runner.runs(), runner.stopped());
    for (const std::string& text : advice::problemsOf(answer))
      Q_EMIT session().tasks().problem(qtText(text));
    answer_->showAnswer(answer);
  });
}

void AdvicePage::saveProgram(const QString& program) {
  askToSave(window(), "Save Program", "route.cpp", [this, program](const QString& path) {
    session().tasks().attempt([&] {
      checkProgramName(path);
      session().tasks().save(path, [text = program.toUtf8()](QIODevice& out) { out.write(text); });
    });
  });
}

}  // namespace clferry
