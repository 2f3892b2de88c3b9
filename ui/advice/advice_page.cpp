#include "ui/advice/advice_page.hpp"

#include "core/advice/answer_text.hpp"
#include "ui/advice/answer_panel.hpp"
#include "ui/advice/question_form.hpp"
#include "ui/widgets/file_dialogs.hpp"
#include "ui/widgets/labels.hpp"
#include "ui/widgets/layouts.hpp"
#include "ui/widgets/symbols.hpp"

namespace clferry {

AdvicePage::AdvicePage(Session& session)
    : Page(session, {.name = "Advice",
                     .shortcut = "Ctrl+D",
                     .icon = "M12 2v3M12 13v9M8 22h8M4 5h13l4 4l-4 4H4z",
                     .manual = "advice.md"}),
      form_(new QuestionForm(session)),
      answer_(new AnswerPanel) {
  setWindowTitle("Advice");
  setLayout(stacked({answer_}));
  answer_->showMessage("Which route should my frames take?",
                       "Describe your frame or open one, and press Run. clferry measures the "
                       "routes that apply, ranks them, and writes code for the best.");
  menu(Menu::file).addAction(asTool(answer_->saveAction(), Symbol::save, "Save"));
  connect(answer_, &AnswerPanel::saveAsked, this, &AdvicePage::saveCode);
  connect(form_, &QuestionForm::changed, answer_, &AnswerPanel::markOutOfDate);
  connect(&session.devices(), &DeviceFields::changed, answer_, &AnswerPanel::markOutOfDate);
}

QWidget* AdvicePage::settings() const { return form_; }

void AdvicePage::run() {
  session().run<user::KernelRunner>(*this, [this](user::KernelRunner& runner) { start(runner); });
}

void AdvicePage::start(user::KernelRunner& runner) {
  const advice::Question question = form_->question();
  const DeviceInfo& device = *session().devices().device();
  std::string title = advice::titleOf(question);
  if (form_->includesKernel()) {
    const user::KernelFile file = session().kernel().file();
    const user::FrameChoice frame = session().kernel().frame();
    runner.buildAndStart(file, device, [=, this](std::span<const user::Signature> kernels) {
      return advisor_.emplace(question, session().catalog(), device, prepare(file, kernels, frame))
          .job({});
    });
    title = "Up, your kernel and down";
  } else {
    runner.start(
        advisor_.emplace(question, session().catalog(), device).job(session().frame().image()));
  }
  answer_->showMessage(qtText(device.name + " · " + title),
                       "Measuring. Other work on this computer would disturb the times.");
  connect(&runner, &PlanRunner::finished, this, [this, &runner] {
    if (runner.runs().empty())
      return answer_->showMessage({}, "Your kernel was not run, so there is no advice.");
    const advice::Answer answer = advisor_->answer(runner.runs(), runner.stopped());
    for (const std::string& text : advice::problemsOf(answer))
      Q_EMIT session().tasks().problem(qtText(text));
    answer_->showAnswer(answer);
  });
}

// The name has the last word on the form.
void AdvicePage::saveCode(const QString& fileName) {
  askToSave(window(), "Save Code", fileName, [this](const QString& path) {
    session().tasks().attempt([&] {
      const QByteArray code = sealed(answer_->codeIn(advice::codeFormOf(path)), path);
      session().tasks().save(path, FileKind::code, writerOf(code.toStdString()));
    });
  });
}

}  // namespace clferry
