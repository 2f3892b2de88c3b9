#include "ui/program/program_page.hpp"

#include <QBoxLayout>
#include <QDateTime>
#include <QFileInfo>
#include <QLabel>
#include <QSplitter>
#include <QStandardPaths>
#include <algorithm>

#include "core/base/wording.hpp"
#include "core/kernel/capture.hpp"
#include "ui/program/program_form.hpp"
#include "ui/program/split_bar.hpp"
#include "ui/program/timeline/timeline_pane.hpp"
#include "ui/program/trace_actions.hpp"
#include "ui/program/trace_tabs.hpp"
#include "ui/session/recent_files.hpp"
#include "ui/widgets/appearance.hpp"
#include "ui/widgets/labels.hpp"
#include "ui/widgets/splitter.hpp"

namespace clferry {

ProgramPage::ProgramPage(Session& session)
    : Page(session, {.name = "Program",
                     .shortcut = "Ctrl+P",
                     .icon = "M3 4h18v16H3zM7 9l3 3l-3 3M13 15h4",
                     .manual = "your-program.md",
                     .verb = "Trace",
                     .endings = {trace::fileEnding},
                     .usesDevice = false,
                     .usesFrame = false}),
      store_(session.tasks()),
      form_(new ProgramForm),
      title_(hintLabel("commandLine")),
      bar_(new SplitBar),
      verdict_(plainLabel("programVerdict")),
      notices_(hintLabel("programNotices")),
      tabs_(new TraceTabs),
      timeline_(new TimelineView),
      details_(splitOf(Qt::Vertical, tabs_, paneAround(timeline_), 0.58)) {
  setWindowTitle("Program");
  scaleFont(*verdict_, 1.2);
  verdict_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  auto* layout = new QVBoxLayout(this);
  layout->addStretch();
  for (QWidget* part : std::array<QWidget*, 4>{title_, bar_, verdict_, notices_})
    layout->addWidget(part);
  layout->addWidget(details_, 1);
  layout->addStretch();

  addTraceActions(menu(Menu::file), session, store_);
  menu(Menu::view).addActions(tabs_->actions());
  menu(Menu::view).addAction("&Timeline", QKeySequence("F6"), this, [this] {
    timeline_->setFocus(Qt::ShortcutFocusReason);
  });
  connect(&store_, &TraceStore::changed, this, &ProgramPage::showTrace);
  connect(tabs_, &TraceTabs::callChosen, timeline_, &TimelineView::showCall);
  connect(tabs_, &TraceTabs::tuningWanted, this, &ProgramPage::capture);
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

void ProgramPage::start(trace::Profiler& profiler) {
  saveSettings();
  trace::Launch launch = form_->launch();
  launch.traceFile = keptTraces.newPath();
  profiler.start(launch, form_->trial());
  tabs_->clearOutput();
  tabs_->turnToOutput();
  store_.follow(profiler, launch);
  connect(&profiler, &trace::Profiler::printed, tabs_, &TraceTabs::addOutput);
  // What a program says as it fails matters more than any finding.
  connect(&profiler, &trace::Profiler::traced, this, [this](int status) {
    if (status <= 0) tabs_->turnToFindings();
  });
  connect(&profiler, &trace::Profiler::finished, this,
          [this] { offerToMakeRoom(window(), keptTraces); });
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
  verdict_->setText(begun ? qtText(report.verdict)
                          : "Name any program that uses OpenCL, and press Trace. clferry runs it "
                            "as it is, shows what "
                            "limits it, and measures what each change would save.");
  QStringList notices;
  if (filled && complete && baseline != nullptr)
    notices << qtText(changesOf(*baseline, report).verdict);
  if (complete && !report.notices.empty()) notices << joinedText(report.notices, ' ');
  notices_->setText(notices.join('\n'));
  notices_->setVisible(!notices.isEmpty());
  bar_->showSplit(report, store_.baseline());
  bar_->setVisible(filled);
  tabs_->showReport(report, baseline, complete);
  timeline_->showTrace(store_.shown());
  details_->setVisible(begun);
  // Words that stand alone do so in the middle of the page.
  layout()->setContentsMargins(begun ? QMargins() : QMargins(120, 0, 120, 0));
  for (QLabel* label : {title_, verdict_})
    label->setAlignment(begun ? Qt::AlignLeft : Qt::AlignHCenter);
  setStatus(filled ? qtText(countOf(store_.shown()->trace.calls.size(), "call") + " in " +
                            formatTime(report.wall))
                   : QString());
}

}  // namespace clferry
