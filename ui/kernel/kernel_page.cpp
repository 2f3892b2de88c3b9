#include "ui/kernel/kernel_page.hpp"

#include <QFileInfo>
#include <QLabel>
#include <QShortcut>

#include "core/analysis/results/result_text.hpp"
#include "core/user_kernel/planning/time_limit.hpp"
#include "core/user_kernel/report/tuning_text.hpp"
#include "core/user_kernel/running/simulation.hpp"
#include "core/user_kernel/why/report/why_report.hpp"
#include "ui/kernel/kernel_form.hpp"
#include "ui/kernel/picture_tabs.hpp"
#include "ui/kernel/source_pane.hpp"
#include "ui/kernel/tuning_tabs.hpp"
#include "ui/kernel/what_if_views.hpp"
#include "ui/session/file_actions.hpp"
#include "ui/why/cause_views.hpp"
#include "ui/widgets/headline.hpp"
#include "ui/widgets/images/image_pane.hpp"
#include "ui/widgets/layouts.hpp"

namespace clferry {
namespace {

/// Someone is waiting at the window, and a loop that never ends is a common slip.
constexpr std::chrono::seconds patienceAtWindow{15};

std::vector<std::string> linesOf(std::span<const user::Diagnostic> diagnostics) {
  std::vector<std::string> lines;
  for (const user::Diagnostic& each : diagnostics) lines.push_back(describe(each));
  return lines;
}

}  // namespace

KernelPage::KernelPage(Session& session)
    : Page(session, {.name = "Kernel",
                     .shortcut = "Ctrl+K",
                     .icon = "M6 6h12v12H6zM10 10h4v4h-4zM9 3v3M15 3v3M9 18v3M15 18v3M3 9h3M3 "
                             "15h3M18 9h3M18 15h3",
                     .manual = "your-kernel.md",
                     .endings = {"cl", "toml"}}),
      form_(new KernelForm(session.kernel())),
      verdict_(new Headline("kernelVerdict")),
      comparisons_(plainLabel("kernelComparisons")),
      source_(new SourcePane(session)),
      images_(new ImagePane),
      tabs_(new TuningTabs(images_)),
      causes_(new CauseViews(this)),
      pictures_(new PictureTabs(causes_->picture())),
      whatIfs_(new WhatIfViews(this)),
      attempts_(new AttemptViews(this)) {
  setWindowTitle("Kernel");
  comparisons_->setAlignment(Qt::AlignTop);
  comparisons_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  // So that the parts below stay still as the verdict grows and shrinks.
  comparisons_->setMinimumHeight(2 * comparisons_->fontMetrics().lineSpacing() + 2);
  QWidget* above = splitOf(Qt::Horizontal, source_, tabs_->companions(), 0.58);
  setLayout(stacked({verdict_, comparisons_, {splitOf(Qt::Vertical, above, tabs_, 0.57), 1}}));
  addWhy();
  addActions();

  const auto showChosen = [this] {
    source_->reload();
    forgetRun();
    if (this->session().runningPage() == this) this->session().stop();
  };
  connect(form_, &KernelForm::chosen, this, showChosen);
  connect(source_, &SourcePane::copiedTo, form_, &KernelForm::open);
  connect(source_, &SourcePane::saved, this, [this] {
    if (form_->runsOnSave() && isVisible()) runAgain();
  });
  connect(&session.kernel(), &KernelChoice::changed, this, &KernelPage::showVerdict);
  connect(tabs_, &TuningTabs::caseChosen, this, &KernelPage::showImages);
  // The window's own F5 is off while anything is measured.
  auto* again = new QShortcut(QKeySequence("F5"), this, this, &KernelPage::runAgain);
  again->setEnabled(false);
  connect(&session, &Session::runningChanged, this, [this, again](bool running) {
    again->setEnabled(this->session().runningPage() == this);
    if (running) return;
    const Next next = std::exchange(next_, Next::nothing);
    if (next == Next::run) QTimer::singleShot(0, this, &KernelPage::run);
    if (next == Next::simulate) QTimer::singleShot(0, this, &KernelPage::simulate);
    if (next == Next::explain) explain();
  });
  showChosen();
}

QWidget* KernelPage::settings() const { return form_; }

void KernelPage::saveSettings() const { form_->save(); }

// A lesson is TOML too.
bool KernelPage::opens(const QString& path) const {
  if (!path.endsWith(".toml", Qt::CaseInsensitive)) return Page::opens(path);
  static const QRegularExpression namesSource(R"(^\s*source\s*=)",
                                              QRegularExpression::MultilineOption);
  try {
    return user::textOf(path).contains(namesSource);
  } catch (const InputError&) {
    return false;
  }
}

void KernelPage::openFiles(const QStringList& paths) { form_->open(paths.back()); }

void KernelPage::run() {
  session().run<user::KernelRunner>(*this, [this](user::KernelRunner& runner) { start(runner); });
}

void KernelPage::runAgain() {
  if (session().runningPage() != this) return run();
  next_ = Next::run;
  session().stop();
}

void KernelPage::start(user::KernelRunner& runner) {
  saveSettings();
  images_->calibrate(session().frame().calibration());
  const user::KernelFile file = session().kernel().file();
  // An unsaved edit of the description may name another source.
  if (file.sourcePath != source_->sourcePath()) source_->reload();
  const user::FrameChoice frame = session().kernel().frame();
  const DeviceInfo device = *session().devices().device();
  const Millis limit = form_->timeLimit();
  triesRewrites_ = form_->triesRewrites();
  end_ = std::chrono::steady_clock::now() + limit;
  const auto makeJob = [=, this](std::span<const user::Signature> kernels) {
    const user::PreparedKernel& kernel = kernel_.emplace(prepare(file, kernels, frame));
    const Job job =
        tuningJob({tuningPlan(kernel, {.imageName{}, .iterations{}, .timeout = patienceAtWindow},
                              session().catalog(), device)},
                  kernel);
    return user::withTimeLimit(job, triesRewrites_ ? user::partForTuning(limit) : limit);
  };
  keepRuns(runner, "Kernel " + QFileInfo(file.path).fileName(), *this);
  runner.buildAndStart(file, device, makeJob, Supervisor::Pictures::wholeFrames);
  forgetRun();
  attempt_ = attemptInEditor();
  attempt_->verdict = "Building your kernel.";
  showVerdict();
  connect(&runner, &user::KernelRunner::built, this, &KernelPage::showBuild);
  // Another kernel may have been chosen meanwhile.
  connect(&runner, &PlanRunner::progressed, this, [this, &runner] {
    if (attempt_) showRun(runner.runs().back());
  });
  connect(&runner, &PlanRunner::finished, this, [this, &runner] {
    if (attempt_) finishRun(runner);
  });
}

void KernelPage::finishRun(const user::KernelRunner& runner) {
  if (runner.runs().empty()) {
    attempt_.value().verdict = "The kernel was not run.";
    attempt_->failed = true;
    showVerdict();
    return attempts_->add(*attempt_);
  }
  showRun(runner.runs().back());
  attempt_.value().comparisons.insert(0, attempts_->againstEarlier(*attempt_));
  showVerdict();
  attempts_->add(*attempt_);
  if (runner.stopped() || next_ == Next::run) return;
  if (!tuning_->winner) tabs_->tell({}, true);
  if (user::Explainer::canExplain(*tuning_)) next_ = Next::explain;
  if (user::Simulation::isCalledFor(*tuning_)) next_ = Next::simulate;
}

void KernelPage::showBuild(const user::BuildReport& report) {
  const std::vector diagnostics = user::diagnosticsIn(report.log);
  source_->mark(diagnostics);
  if (!report.built)
    tabs_->tell(diagnostics.empty() ? std::vector{report.log} : linesOf(diagnostics), true);
}

void KernelPage::simulate() {
  if (!tuning_) return;
  session().run<user::Simulation>(*this, [this](user::Simulation& simulation) {
    auto chosen = tabs_->chosenCase();
    if (!tabs_->chosenByUser() || !chosen || !tuning_->at(*chosen).spec.configuration)
      chosen = tuning_->worthSimulating();
    if (!chosen)
      throw InputError(
          "no configuration can be launched, so Oclgrind has nothing to run; see Checks");
    simulation.start(kernel_.value(), tuning_->at(*chosen).spec, defaultTimeout);
    connect(&simulation, &Measurement::finished, this, [this, &simulation] {
      const user::SimulationReport& report = simulation.report();
      std::vector lines = linesOf(report.faults);
      lines.insert(lines.begin(), report.summary);
      source_->mark(report.faults);
      tabs_->tell(lines, !report.clean);
      const bool due = tuning_ && !why_ && report.clean && user::Explainer::canExplain(*tuning_);
      if (due && next_ == Next::nothing) next_ = Next::explain;
    });
  });
}

void KernelPage::forgetRun() {
  tuning_.reset();
  attempt_.reset();
  tabs_->showTuning(nullptr);
  images_->awaitKernel();
  ofRun_->update();
  showWhy(nullptr);
  setStatus({});
}

void KernelPage::showRun(const std::shared_ptr<const Run>& run) {
  tuning_ = std::make_shared<user::Tuning>(run);
  attempt_.value().take(*tuning_);
  showVerdict();
  tabs_->showTuning(tuning_);
  ofRun_->update();
  setStatus(qtText(statusOf(*run)));
  showImages();
}

Attempt KernelPage::attemptInEditor() const {
  return {session().kernel().path(), source_->sourcePath(), source_->texts(), form_->fields()};
}

bool KernelPage::isStale() const {
  return attempt_ && (attempt_->texts != source_->texts() || attempt_->fields != form_->fields());
}

void KernelPage::showVerdict() {
  std::string comparisons = attempt_
                                ? attempt_->comparisons
                                : "clferry writes the host code, checks every pixel, finds the "
                                  "fastest way to launch it, and says why it is slow.";
  if (why_ && why_->winner() != nullptr) comparisons += " What-if: " + whatIfVerdictOf(*why_);
  comparisons_->setText(qtText(comparisons).trimmed());
  verdict_->say(attempt_ ? qtText(attempt_->verdict)
                         : "Open your kernel, or edit this one, and press Run.");
  verdict_->setOutOfDate(isStale());
}

void KernelPage::showImages() {
  if (!tuning_) return;
  images_->followRun();
  images_->showRun(*tuning_->run, tuning_->pictured(tabs_->chosenCase().value_or(0)));
}

}  // namespace clferry
