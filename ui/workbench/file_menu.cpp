#include "ui/workbench/file_menu.hpp"

#include <QBuffer>
#include <QClipboard>
#include <QGuiApplication>
#include <QInputDialog>
#include <QSettings>

#include "core/files/csv/csv_tables.hpp"
#include "core/files/run_archive.hpp"
#include "ui/charts/chart_export.hpp"
#include "ui/files/dropped_files.hpp"
#include "ui/files/file_dialogs.hpp"
#include "ui/files/image_opener.hpp"
#include "ui/labels.hpp"
#include "ui/report/report.hpp"

namespace clferry {
namespace {

constexpr const char* sizeThatSuits = "As suits the chart";

QSize savedChartSize() { return QSettings().value("chartSize").toSize(); }

}  // namespace

FileMenu::FileMenu(Workbench& workbench, ImageOpener& opener, std::function<ChartData()> chart,
                   QWidget* window)
    : QMenu("&File", window), workbench_(&workbench), opener_(&opener), chart_(std::move(chart)) {
  idleActions_ << addAction("Open &Image…", QKeySequence("Ctrl+I"), opener_,
                            &ImageOpener::askForFile);
  addOpening("&Open Runs", "Open &Recent Run", QKeySequence::Open, Earlier::closed);
  addOpening("Compare &with Runs", "Compare with Rece&nt Run", QKeySequence("Ctrl+Shift+O"),
             Earlier::kept);
  addSeparator();
  addRunActions();
  addSeparator();
  addChartActions();
  addSeparator();
  addAction("&Quit", QKeySequence("Ctrl+Q"), window, &QWidget::close);
  updateActions();
}

void FileMenu::addOpening(const QString& text, const QString& recent, const QKeySequence& keys,
                          Earlier earlier) {
  const auto open = [this, earlier](const QStringList& paths) {
    workbench_->openRuns(paths, earlier);
  };
  idleActions_ << addAction(text + "…", keys, this, [=, this] {
    askToOpenSeveral(parentWidget(), QString(text).remove('&'),
                     "clferry runs (*.jsonl);;All files (*)", open);
  });
  QMenu* menu = addMenu(recent);
  idleActions_ << menu->menuAction();
  connect(menu, &QMenu::aboutToShow, this, [menu, open] {
    menu->clear();
    for (const QFileInfo& file : archivedRuns()) {
      menu->addAction(asMenuText(describeArchived(file).toStdString()),
                      [open, file] { open({file.filePath()}); });
    }
    if (menu->isEmpty()) menu->addAction("No runs yet")->setEnabled(false);
  });
}

void FileMenu::addRunActions() {
  const auto ofRuns = [this](void (*write)(QIODevice&, NamedRuns)) {
    return [this, write] {
      return [write, runs = workbench_->snapshot()](QIODevice& out) { write(out, runs); };
    };
  };
  runActions_ << addSaving("&Save Runs", QKeySequence::Save, "run.jsonl",
                           ofRuns([](QIODevice& out, NamedRuns runs) {
                             for (const NamedRun& each : runs) writeRun(out, *each.run);
                           }));
  runActions_ << addSaving("Export Report as &HTML", QKeySequence("Ctrl+R"), "report.html", [this] {
    const auto breathe = [] {
      QCoreApplication::processEvents(QEventLoop::ExcludeUserInputEvents);
    };
    return [page = reportOn(workbench_->snapshot(), workbench_->runs().focus(), breathe)](
               QIODevice& out) { out.write(page.data(), std::ssize(page)); };
  });
  runActions_ << addSaving("Export Results &Table as CSV", QKeySequence("Ctrl+T"), "results.csv",
                           ofRuns(writeResultsCsv));
  runActions_ << addSaving("Export &Every Sample as CSV", {}, "samples.csv",
                           ofRuns(writeSamplesCsv));
}

void FileMenu::addChartActions() {
  chartActions_ << addAction("Cop&y Chart", QKeySequence("Ctrl+Shift+C"), this, [this] {
    workbench_->errands().attempt(
        [&] { QGuiApplication::clipboard()->setImage(chartImage(chart_(), savedChartSize())); });
  });
  chartActions_ << addSaving("Export Chart as &PNG", QKeySequence("Ctrl+E"), "CHART.png", [this] {
    return [image = chartImage(chart_(), savedChartSize())](QIODevice& out) {
      image.save(&out, "png");
    };
  });
  chartActions_ << addSaving("Export Chart as S&VG", {}, "CHART.svg", [this] {
    QBuffer svg;
    writeChartSvg(svg, chart_(), savedChartSize());
    return [text = svg.data()](QIODevice& out) { out.write(text); };
  });
  chartActions_ << addSaving(
      "Export Chart Data as &CSV", QKeySequence("Ctrl+Shift+E"), "CHART.csv",
      [this] { return [chart = chart_()](QIODevice& out) { writeChartCsv(out, chart); }; });
  chartActions_ << addAction("Si&ze of Exported Charts…", this, &FileMenu::askForChartSize);
}

void FileMenu::updateActions() {
  const bool hasChart = !std::holds_alternative<std::monostate>(chart_().content);
  for (QAction* action : runActions_) action->setEnabled(workbench_->runs().shown() != nullptr);
  for (QAction* action : chartActions_) action->setEnabled(hasChart);
  for (QAction* action : idleActions_) action->setEnabled(!workbench_->running());
}

void FileMenu::openDropped(const QList<QUrl>& urls) {
  const DroppedFiles files = sortDropped(urls);
  if (!files.image.isEmpty()) opener_->open(files.image);
  workbench_->openRuns(files.runs, Earlier::kept);
  if (files.image.isEmpty() && files.runs.isEmpty()) {
    Q_EMIT workbench_->errands().problem(
        "That holds no run or image on this computer; drop .jsonl files, or their folder.");
  }
}

QAction* FileMenu::addSaving(const QString& text, const QKeySequence& keys, const QString& fileName,
                             const std::function<Errands::Write()>& prepare) {
  const auto save = [this, prepare](const QString& path) {
    workbench_->errands().attempt([&] { workbench_->errands().save(path, prepare()); });
  };
  return addAction(text + "…", keys, this, [=, this] {
    askToSave(parentWidget(), QString(text).remove('&'),
              QString(fileName).replace("CHART", qtText(name(chart_().kind))), save);
  });
}

void FileMenu::askForChartSize() {
  auto* dialog = new QInputDialog(parentWidget());
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle("Size of Exported Charts");
  dialog->setLabelText("Width × height, in pixels");
  dialog->setComboBoxItems({sizeThatSuits, "800×450", "1280×720", "1920×1080", "3840×2160"});
  dialog->setComboBoxEditable(true);
  if (const QSize size = savedChartSize(); size.isValid()) {
    dialog->setTextValue(QString("%1×%2").arg(size.width()).arg(size.height()));
  }
  connect(dialog, &QInputDialog::textValueSelected, this, [this](const QString& text) {
    workbench_->errands().attempt([&] {
      QSettings().setValue("chartSize",
                           text == sizeThatSuits ? QSize() : parseChartSize(text.toStdString()));
    });
  });
  dialog->open();
}

}  // namespace clferry
