#include "ui/program/program_page.hpp"

#include <QDateTime>
#include <QFileInfo>
#include <QLabel>
#include <QMessageBox>
#include <QStandardPaths>
#include <algorithm>

#include "core/base/wording.hpp"
#include "core/storage/privacy.hpp"
#include "core/user_kernel/capture.hpp"
#include "ui/program/examples.hpp"
#include "ui/program/program_form.hpp"
#include "ui/program/split_bar.hpp"
#include "ui/program/timeline/timeline_pane.hpp"
#include "ui/program/trace_tabs.hpp"
#include "ui/session/history.hpp"
#include "ui/widgets/fields.hpp"
#include "ui/widgets/headline.hpp"
#include "ui/widgets/labels.hpp"
#include "ui/widgets/layouts.hpp"

namespace clferry {

ProgramPage::ProgramPage(Session& session)
    : Page(session, {.name = "Program",
                     .shortcut = "Ctrl+P",
                     .icon = "M3 4h18v16H3zM7 9l3 3l-3 3M13 15h4",
                     .manual = "your-program.md",
                     .endings = {trace::fileEnding},
                     .usesDevice = false,
                     .usesFrame = false}),
      store_(session.tasks()),
      form_(new ProgramForm([this] { tryFixes(); })),
      title_(hintLabel("commandLine")),
      examples_(exampleButtons([this](const ExampleScript& example) { traceExample(example); })),
      bar_(new SplitBar),
      verdict_(new Headline("programVerdict")),
      notices_(hintLabel("programNotices")),
      tabs_(new TraceTabs),
      timeline_(new TimelineView),
      details_(splitOf(Qt::Vertical, tabs_, paneAround(timeline_), 0.62)) {
  setWindowTitle("Program");
  // A command's words may be of any length, and must not widen the window.
  for (QLabel* label : std::array<QLabel*, 3>{title_, verdict_, notices_})
    label->setMinimumWidth(1);
  setLayout(stacked(
      {spareRoom(), title_, verdict_, bar_, examples_, notices_, {details_, 1}, spareRoom()}));

  addFileActions();
  menu(Menu::view).addActions(tabs_->actions());
  menu(Menu::view).addAction("&Timeline", QKeySequence("F6"), this, [this] {
    timeline_->setFocus(Qt::ShortcutFocusReason);
  });
  connect(&store_, &TraceStore::changed, this, &ProgramPage::showTrace);
  connect(tabs_, &TraceTabs::callChosen, timeline_, &TimelineView::showCall);
  connect(tabs_, &TraceTabs::spanChosen, timeline_, &TimelineView::showSpan);
  connect(timeline_, &TimelineView::callChosen, tabs_, &TraceTabs::showLineOf);
  connect(tabs_, &TraceTabs::tuningWanted, this, &ProgramPage::offerCapture);
  whenEdited(*form_, [this] { verdict_->setOutOfDate(store_.shown() && !formHasTracedCommand()); });
  showTrace();
}

QWidget* ProgramPage::settings() const { return form_; }

void ProgramPage::saveSettings() const { form_->save(); }

void ProgramPage::openFiles(const QStringList& paths) {
  tabs_->clearOutput();
  QStringList byAge = paths;
  std::ranges::stable_sort(byAge, {}, [](const QString& path) {
    return QFileInfo(path).lastModified().toMSecsSinceEpoch();
  });
  store_.open(byAge.takeLast());
  if (!byAge.isEmpty()) store_.compareWith(byAge.back());
}

void ProgramPage::run() {
  session().run<trace::Profiler>(*this, [this](trace::Profiler& profiler) { start(profiler); });
}

void ProgramPage::tryFixes() {
  session().run<trace::Profiler>(
      *this, [this](trace::Profiler& profiler) { start(profiler, {trace::usualFixes()}); });
}

void ProgramPage::traceExample(const ExampleScript& example) {
  session().run<trace::Profiler>(*this, [&](trace::Profiler& profiler) {
    form_->showCommand(pythonFor(example), '"' + ownCopyOf(example) + '"');
    start(profiler);
  });
}

void ProgramPage::start(trace::Profiler& profiler, const trace::Boost& tried) {
  saveSettings();
  trace::Launch launch = form_->launch();
  launch.traceFile = keptTraces.newPath(profiler, *this);
  profiler.start(launch, tried);
  tabs_->clearOutput();
  tabs_->turnToOutput();
  store_.follow(profiler, launch);
  connect(&profiler, &trace::Profiler::printed, tabs_, &TraceTabs::addOutput);
  // What a program says as it fails matters more than any finding.
  connect(&profiler, &trace::Profiler::traced, this, [this](int status) {
    if (status <= 0) tabs_->turnToFindings();
  });
}

bool ProgramPage::formHasTracedCommand() const {
  const trace::Launch typed = form_->launch();
  return withoutMedicalNames(typed.command, typed.folder) == store_.shown()->trace.notes.command;
}

void ProgramPage::offerCapture(const std::string& kernel,
                               const std::vector<std::string>& launched) {
  if (formHasTracedCommand()) return capture(kernel, launched);
  auto* box = new QMessageBox(QMessageBox::Question, "Tune This Kernel",
                              "To get the kernel, clferry runs the program again. This trace is "
                              "of the command\n\n" +
                                  qtText(store_.shown()->report.program),
                              QMessageBox::Cancel, this);
  box->setTextFormat(Qt::PlainText);
  box->setAttribute(Qt::WA_DeleteOnClose);
  QPushButton* traced = box->addButton("&Run That Command", QMessageBox::AcceptRole);
  traced->setObjectName("runTraced");
  connect(traced, &QPushButton::clicked, this,
          [=, this, command = store_.shown()->trace.notes.command] {
            form_->showCommand(command);
            capture(kernel, launched);
          });
  if (!form_->launch().command.empty()) {
    connect(box->addButton("Run the One in the &Settings", QMessageBox::AcceptRole),
            &QPushButton::clicked, this, [=, this] { capture(kernel, launched); });
  }
  box->open();
}

// The trace on show stays, since a capture changes the program's times.
void ProgramPage::capture(const std::string& kernel, const std::vector<std::string>& launched) {
  session().run<trace::Profiler>(*this, [&](trace::Profiler& profiler) {
    const QString folder =
        QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/captures";
    QDir().mkpath(folder);
    const auto capture = std::make_shared<user::Capture>(kernel, folder);
    const auto scratch = std::make_shared<QTemporaryDir>();
    trace::Launch launch = form_->launch();
    launch.traceFile = scratch->filePath("trace");
    launch.detail = trace::format::Detail::counts;
    launch.variables = capture->variables();
    profiler.start(launch);
    connect(&profiler, &trace::Profiler::printed, tabs_, &TraceTabs::addOutput);
    connect(&profiler, &trace::Profiler::finished, this, [this, capture, scratch, launched] {
      session().tasks().attempt([&] { Q_EMIT session().openingWanted(capture->finish(launched)); });
    });
  });
}

void ProgramPage::showTrace() {
  const bool begun = store_.shown() != nullptr || store_.growing();
  const bool complete = !store_.growing();
  const trace::Report none;
  const trace::Report& report = store_.shown() ? store_.shown()->report : none;
  const bool filled = store_.shown() && report.whyEmpty.empty();
  const trace::Report* baseline = store_.baseline().get();

  title_->setText(begun ? qtText(report.program) : "Where does my program's time go?");
  verdict_->say(
      begun ? qtText(report.verdict)
            : "Name any program that uses OpenCL, and press Run. clferry runs it "
              "as it is, shows what "
              "limits it, and measures what each change would save. Or try a slow example.");
  QStringList notices;
  if (filled && complete && baseline != nullptr)
    notices << qtText(changesOf(*baseline, report).verdict);
  if (complete && !report.notices.empty()) notices << joinedText(report.notices, ' ');
  notices_->setText(notices.join('\n'));
  notices_->setVisible(!notices.isEmpty());
  bar_->showSplit(report, store_.baseline());
  bar_->setVisible(filled);
  tabs_->showReport(report, baseline, complete);
  tabs_->showLines(store_.shown(), complete);
  timeline_->showTrace(store_.shown());
  details_->setVisible(begun);
  examples_->setVisible(!begun);
  // Words that stand alone do so in the middle of the page.
  layout()->setContentsMargins(begun ? QMargins() : QMargins(120, 0, 120, 0));
  for (QLabel* label : std::array<QLabel*, 2>{title_, verdict_})
    label->setAlignment(begun ? Qt::AlignLeft : Qt::AlignHCenter);
  setStatus(filled ? qtText(countOf(store_.shown()->trace.calls.size(), "call") + " in " +
                            formatTime(report.wall))
                   : QString());
}

}  // namespace clferry
