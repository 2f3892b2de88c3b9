#include "ui/file_menu.hpp"

#include <QDateTime>
#include <QFileDialog>
#include <QSettings>

#include "core/files/csv_tables.hpp"
#include "core/files/save_file.hpp"
#include "ui/charts/chart_export.hpp"
#include "ui/labels.hpp"
#include "ui/run_archive.hpp"
#include "ui/workbench.hpp"

namespace clferry {
namespace {

QFileDialog* dialogFor(QWidget* window, const QString& title, const QString& filter,
                       const std::function<void(const QString&)>& use) {
  auto* dialog = new QFileDialog(window, title, QSettings().value("folder").toString(), filter);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  QObject::connect(dialog, &QFileDialog::fileSelected, window, [use](const QString& path) {
    QSettings().setValue("folder", QFileInfo(path).path());
    use(path);
  });
  return dialog;
}

}  // namespace

FileMenu::FileMenu(Workbench& workbench, std::function<ChartData()> chart, QWidget* window)
    : QMenu("&File", window), workbench_(&workbench), chart_(std::move(chart)) {
  idleActions_ << addAction("Open &Image…", QKeySequence("Ctrl+I"), this, &FileMenu::askForImage);
  idleActions_ << addAction("&Open Run…", QKeySequence::Open, this, [this] {
    askToOpen("Open Run", "clferry runs (*.jsonl);;All files (*)",
              [this](const QString& path) { workbench_->openRun(path); });
  });
  QMenu* recent = addMenu("Open &Recent Run");
  idleActions_ << recent->menuAction();
  connect(recent, &QMenu::aboutToShow, this, [this, recent] { listRecentRuns(*recent); });
  runActions_ << addSaving("&Save Run", QKeySequence::Save, "run.jsonl",
                           [this](QIODevice& out) { writeRun(out, *workbench_->run()); });
  addSeparator();
  chartActions_ << addSaving("Export Chart as &PNG", QKeySequence("Ctrl+E"), "CHART.png",
                             [this](QIODevice& out) { writeChartPng(out, chart_()); });
  chartActions_ << addSaving("Export Chart Data as &CSV", QKeySequence("Ctrl+Shift+E"), "CHART.csv",
                             [this](QIODevice& out) { writeChartCsv(out, chart_()); });
  runActions_ << addSaving(
      "Export Results &Table as CSV", QKeySequence("Ctrl+T"), "results.csv",
      [this](QIODevice& out) { writeResultsCsv(out, {workbench_->run(), 1}); });
  runActions_ << addSaving(
      "Export &Every Sample as CSV", {}, "samples.csv",
      [this](QIODevice& out) { writeSamplesCsv(out, {workbench_->run(), 1}); });
  addSeparator();
  addAction("&Quit", QKeySequence("Ctrl+Q"), window, &QWidget::close);
  updateActions();
}

void FileMenu::updateActions() {
  const bool hasChart = !std::holds_alternative<std::monostate>(chart_().content);
  for (QAction* action : runActions_) action->setEnabled(workbench_->run() != nullptr);
  for (QAction* action : chartActions_) action->setEnabled(hasChart);
  for (QAction* action : idleActions_) action->setEnabled(!workbench_->running());
}

void FileMenu::askForImage() {
  askToOpen("Open Image", "Images (*.png *.jpg *.jpeg *.bmp *.tif *.tiff);;All files (*)",
            [this](const QString& path) { workbench_->openImage(path); });
}

QAction* FileMenu::addSaving(const QString& text, const QKeySequence& keys, const QString& fileName,
                             const std::function<void(QIODevice&)>& write) {
  return addAction(text + "…", keys, this, [=, this] {
    askToSave(
        QString(text).remove('&'), QString(fileName).replace("CHART", qtText(name(chart_().kind))),
        [=, this](const QString& path) { workbench_->attempt([&] { saveFile(path, write); }); });
  });
}

void FileMenu::askToOpen(const QString& title, const QString& filter, const Use& use) {
  QFileDialog* dialog = dialogFor(parentWidget(), title, filter, use);
  dialog->setFileMode(QFileDialog::ExistingFile);
  dialog->open();
}

void FileMenu::askToSave(const QString& title, const QString& fileName, const Use& use) {
  const QString ending = QFileInfo(fileName).suffix();
  QFileDialog* dialog =
      dialogFor(parentWidget(), title, QString("%1 (*.%2)").arg(ending.toUpper(), ending), use);
  dialog->setAcceptMode(QFileDialog::AcceptSave);
  dialog->setDefaultSuffix(ending);
  dialog->selectFile(fileName);
  dialog->open();
}

void FileMenu::listRecentRuns(QMenu& menu) {
  menu.clear();
  for (const QFileInfo& file : archivedRuns()) {
    menu.addAction(file.lastModified().toString("yyyy-MM-dd  HH:mm:ss"), this,
                   [this, path = file.filePath()] { workbench_->openRun(path); });
  }
  if (menu.isEmpty()) menu.addAction("No runs yet")->setEnabled(false);
}

}  // namespace clferry
