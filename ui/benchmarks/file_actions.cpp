#include "ui/benchmarks/file_actions.hpp"

#include <QBuffer>
#include <QClipboard>
#include <QGuiApplication>
#include <QInputDialog>
#include <QSettings>

#include "core/files/csv/csv_tables.hpp"
#include "core/files/run_file.hpp"
#include "ui/benchmarks/report.hpp"
#include "ui/charts/chart_export.hpp"
#include "ui/session/recent_files.hpp"
#include "ui/widgets/file_dialogs.hpp"
#include "ui/widgets/labels.hpp"
#include "ui/widgets/symbols.hpp"

namespace clferry {
namespace {

constexpr const char* sizeThatSuits = "As suits the chart";

QSize savedChartSize() { return QSettings().value("chartSize").toSize(); }

}  // namespace

FileActions::FileActions(QMenu& menu, Session& session, RunStore& store,
                         std::function<ChartData()> chart)
    : QObject(&menu), menu_(&menu), session_(&session), store_(&store), chart_(std::move(chart)) {
  addOpening("&Open Runs", "Open &Recent Run", QKeySequence::Open, Earlier::closed);
  addOpening("Compare &with Runs", "Compare with Rece&nt Run", QKeySequence("Ctrl+Shift+O"),
             Earlier::kept);
  menu.addSeparator();
  addRunActions();
  menu.addSeparator();
  addChartActions();
  connect(&session, &Session::runningChanged, this, &FileActions::updateActions);
  updateActions();
}

void FileActions::addOpening(const QString& text, const QString& recent, const QKeySequence& keys,
                             Earlier earlier) {
  const auto open = [this, earlier](const QStringList& paths) { store_->openRuns(paths, earlier); };
  QAction* ask = menu_->addAction(text + "…", keys, this, [=, this] {
    askToOpenSeveral(window(), QString(text).remove('&'), "clferry runs (*.jsonl);;All files (*)",
                     open);
  });
  idleActions_ << (earlier == Earlier::closed ? asTool(ask, Symbol::open, "Open")
                                              : asTool(ask, Symbol::compare, "Compare"));
  const auto openOne = [open](const QString& path) { open({path}); };
  idleActions_ << addRecentMenu(*menu_, recent, keptRuns, openOne)->menuAction();
}

void FileActions::addRunActions() {
  const auto ofRuns = [this](void (*write)(QIODevice&, NamedRuns)) {
    return [this, write] {
      return [write, runs = store_->snapshot()](QIODevice& out) { write(out, runs); };
    };
  };
  runActions_ << addSaving("&Save Runs", QKeySequence::Save, "run.jsonl",
                           ofRuns([](QIODevice& out, NamedRuns runs) {
                             for (const NamedRun& each : runs) writeRun(out, *each.run);
                           }));
  asTool(runActions_.back(), Symbol::save, "Save");
  runActions_ << addSaving("Export Report as &HTML", QKeySequence("Ctrl+R"), "report.html", [this] {
    const auto breathe = [] {
      QCoreApplication::processEvents(QEventLoop::ExcludeUserInputEvents);
    };
    return [page = reportOn(store_->snapshot(), store_->runs().focus(), breathe)](QIODevice& out) {
      out.write(page.data(), std::ssize(page));
    };
  });
  asTool(runActions_.back(), Symbol::report, "Report");
  runActions_ << addSaving("Export a Short Tab&le for Slides as CSV", {}, "table.csv",
                           ofRuns(writeShortCsv));
  asTool(runActions_.back(), Symbol::table, "Short CSV");
  runActions_ << addSaving("Export Results &Table as CSV", QKeySequence("Ctrl+T"), "results.csv",
                           ofRuns(writeResultsCsv));
  runActions_ << addSaving("Export &Every Sample as CSV", {}, "samples.csv",
                           ofRuns(writeSamplesCsv));
}

void FileActions::addChartActions() {
  chartActions_ << menu_->addAction("Cop&y Chart", QKeySequence("Ctrl+Shift+C"), this, [this] {
    session_->tasks().attempt(
        [&] { QGuiApplication::clipboard()->setImage(chartImage(chart_(), savedChartSize())); });
  });
  chartActions_ << addSaving("Export Chart as &PNG", QKeySequence("Ctrl+E"), "CHART.png", [this] {
    return [image = chartImage(chart_(), savedChartSize())](QIODevice& out) {
      image.save(&out, "png");
    };
  });
  asTool(chartActions_.back(), Symbol::chart, "Chart PNG");
  chartActions_ << addSaving("Export Chart as S&VG", {}, "CHART.svg", [this] {
    QBuffer svg;
    svg.open(QIODevice::WriteOnly);
    writeChartSvg(svg, chart_(), savedChartSize());
    return [text = svg.data()](QIODevice& out) { out.write(text); };
  });
  chartActions_ << addSaving(
      "Export Chart Data as &CSV", QKeySequence("Ctrl+Shift+E"), "CHART.csv",
      [this] { return [chart = chart_()](QIODevice& out) { writeChartCsv(out, chart); }; });
  chartActions_ << menu_->addAction("Si&ze of Exported Charts…", this,
                                    &FileActions::askForChartSize);
}

void FileActions::updateActions() {
  const bool hasChart = !std::holds_alternative<std::monostate>(chart_().content);
  for (QAction* action : runActions_) action->setEnabled(store_->runs().shown() != nullptr);
  for (QAction* action : chartActions_) action->setEnabled(hasChart);
  for (QAction* action : idleActions_) action->setEnabled(!session_->running());
}

QAction* FileActions::addSaving(const QString& text, const QKeySequence& keys,
                                const QString& fileName,
                                const std::function<TaskQueue::Write()>& prepare) {
  const auto save = [this, prepare, kind = kindByEnding(fileName)](const QString& path) {
    session_->tasks().attempt([&] { session_->tasks().save(path, kind, prepare()); });
  };
  return menu_->addAction(text + "…", keys, this, [=, this] {
    askToSave(window(), QString(text).remove('&'),
              QString(fileName).replace("CHART", qtText(name(chart_().kind))), save);
  });
}

void FileActions::askForChartSize() {
  auto* dialog = new QInputDialog(window());
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle("Size of Exported Charts");
  dialog->setLabelText("Width × height, in pixels");
  dialog->setComboBoxItems({sizeThatSuits, "800×450", "1280×720", "1920×1080", "3840×2160"});
  dialog->setComboBoxEditable(true);
  if (const QSize size = savedChartSize(); size.isValid()) {
    dialog->setTextValue(QString("%1×%2").arg(size.width()).arg(size.height()));
  }
  connect(dialog, &QInputDialog::textValueSelected, this, [this](const QString& text) {
    session_->tasks().attempt([&] {
      QSettings().setValue("chartSize",
                           text == sizeThatSuits ? QSize() : parseChartSize(text.toStdString()));
    });
  });
  dialog->open();
}

}  // namespace clferry
