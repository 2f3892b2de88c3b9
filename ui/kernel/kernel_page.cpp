#include "ui/kernel/kernel_page.hpp"

#include <QBoxLayout>
#include <QFileInfo>
#include <QSplitter>

#include "core/analysis/results/result_text.hpp"
#include "core/kernel/report/tuning_text.hpp"
#include "core/kernel/running/simulation.hpp"
#include "ui/kernel/configuration_table.hpp"
#include "ui/kernel/kernel_form.hpp"
#include "ui/kernel/source_pane.hpp"
#include "ui/kernel/tuning_tabs.hpp"
#include "ui/session/recent_files.hpp"
#include "ui/widgets/appearance.hpp"
#include "ui/widgets/images/image_pane.hpp"
#include "ui/widgets/splitter.hpp"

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
      verdict_(plainLabel("kernelVerdict")),
      source_(new SourcePane(session)),
      images_(new ImagePane),
      tabs_(new TuningTabs) {
  setWindowTitle("Kernel");
  scaleFont(*verdict_, 1.1);
  verdict_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  verdict_->setAlignment(Qt::AlignTop);
  // So that the parts below stay still as the verdict grows and shrinks.
  verdict_->setMinimumHeight(2 * verdict_->fontMetrics().lineSpacing() + 2);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->addWidget(verdict_);
  layout->addWidget(
      splitOf(Qt::Vertical, splitOf(Qt::Horizontal, source_, images_, 0.6), tabs_, 0.6), 1);
  addActions();

  const auto showChosen = [this] {
    source_->reload();
    forgetRun();
  };
  connect(form_, &KernelForm::chosen, this, showChosen);
  connect(source_, &SourcePane::copiedTo, form_, &KernelForm::open);
  connect(source_, &SourcePane::saved, this, &KernelPage::runAfterSave);
  connect(&tabs_->table(), &ConfigurationTable::caseChosen, this, &KernelPage::showImages);
  connect(&session, &Session::runningChanged, this, [this](bool running) {
    if (running) return;
    if (std::exchange(runAgain_, false)) QTimer::singleShot(0, this, &KernelPage::run);
    if (std::exchange(simulateNext_, false)) QTimer::singleShot(0, this, &KernelPage::simulate);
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

void KernelPage::runAfterSave() {
  if (!form_->runsOnSave() || !isVisible()) return;
  runAgain_ = session().runningPage() == this;
  runAgain_ ? session().stop() : run();
}

void KernelPage::start(user::KernelRunner& runner) {
  saveSettings();
  images_->calibrate(session().frame().calibration());
  const user::KernelFile file = session().kernel().file();
  const user::FrameChoice frame = session().kernel().frame();
  const DeviceInfo device = *session().devices().device();
  const auto makeJob = [=, this](std::span<const user::Signature> kernels) {
    const user::PreparedKernel& kernel = kernel_.emplace(prepare(file, kernels, frame));
    return tuningJob({tuningPlan(kernel, {.imageName{}, .iterations{}, .timeout = patienceAtWindow},
                                 session().catalog(), device)},
                     kernel);
  };
  keepRuns(runner, "Kernel " + QFileInfo(file.path).fileName(), *this);
  runner.buildAndStart(file, device, makeJob, Supervisor::Pictures::wholeFrames);
  forgetRun();
  verdict_->setText("Building your kernel.");
  connect(&runner, &user::KernelRunner::built, this, &KernelPage::showBuild);
  connect(&runner, &PlanRunner::progressed, this,
          [this, &runner] { showRun(runner.runs().back()); });
  connect(&runner, &PlanRunner::finished, this, [this, &runner] {
    if (runner.runs().empty()) return verdict_->setText("The kernel was not run.");
    showRun(runner.runs().back());
    if (!tuning_->winner && !runner.stopped()) tabs_->tell({}, true);
    simulateNext_ = !runner.stopped() && user::Simulation::isCalledFor(*tuning_);
  });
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
    auto chosen = tabs_->table().chosenCase();
    if (!tabs_->table().chosenByUser() || !chosen || !tuning_->at(*chosen).spec.configuration)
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
    });
  });
}

void KernelPage::forgetRun() {
  tuning_.reset();
  tabs_->showTuning(nullptr);
  images_->awaitKernel();
  for (QAction* action : std::as_const(needRun_)) action->setEnabled(false);
  verdict_->setText(
      "Open your kernel, or edit this one, and press Run. clferry writes the host code, "
      "checks every pixel, and finds the fastest way to launch it.");
  setStatus({});
}

void KernelPage::showRun(const std::shared_ptr<const Run>& run) {
  tuning_ = std::make_shared<user::Tuning>(run);
  verdict_->setText(qtText(verdictOf(*tuning_)));
  tabs_->showTuning(tuning_);
  for (QAction* action : std::as_const(needRun_)) action->setEnabled(run->finished());
  setStatus(qtText(statusOf(*run)));
  showImages();
}

void KernelPage::showImages() {
  if (!tuning_) return;
  images_->followRun();
  images_->showRun(*tuning_->run, tuning_->pictured(tabs_->table().chosenCase().value_or(0)));
}

}  // namespace clferry
