// The Benchmarks page's part of the File menu.

#include <QClipboard>
#include <QGuiApplication>
#include <QInputDialog>
#include <QSettings>

#include "core/storage/csv/csv_tables.hpp"
#include "ui/benchmarks/benchmarks_page.hpp"
#include "ui/benchmarks/report.hpp"
#include "ui/benchmarks/results/result_tabs.hpp"
#include "ui/charts/chart_export.hpp"
#include "ui/session/file_actions.hpp"
#include "ui/widgets/symbols.hpp"

namespace clferry {
namespace {

constexpr const char* sizeThatSuits = "As suits the chart";

QSize savedChartSize() { return QSettings().value("chartSize").toSize(); }

void askForChartSize(Page& page) {
  auto* dialog = new QInputDialog(page.window());
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle("Size of Exported Charts");
  dialog->setLabelText("Width × height, in pixels");
  dialog->setComboBoxItems({sizeThatSuits, "800×450", "1280×720", "1920×1080", "3840×2160"});
  dialog->setComboBoxEditable(true);
  if (const QSize size = savedChartSize(); size.isValid()) {
    dialog->setTextValue(QString("%1×%2").arg(size.width()).arg(size.height()));
  }
  QObject::connect(dialog, &QInputDialog::textValueSelected, &page, [&page](const QString& text) {
    page.session().tasks().attempt([&] {
      QSettings().setValue("chartSize",
                           text == sizeThatSuits ? QSize() : parseChartSize(text.toStdString()));
    });
  });
  dialog->open();
}

}  // namespace

void BenchmarksPage::addOpenings() {
  auto* idle = new FileActions(*this, [this] { return !session().running(); });
  asTool(idle->addOpening("&Open Runs", QKeySequence::Open, "Open &Recent Run", keptRuns,
                          Pick::several, [this](auto& paths) { openRuns(paths, Earlier::closed); }),
         Symbol::open, "Open");
  asTool(
      idle->addOpening("Compare &with Runs", {"Ctrl+Shift+O"}, "Compare with Rece&nt Run", keptRuns,
                       Pick::several, [this](auto& paths) { openRuns(paths, Earlier::kept); }),
      Symbol::compare, "Compare");
  menu(Menu::file).addSeparator();
}

void BenchmarksPage::addRunExports() {
  auto* ofRuns = new FileActions(*this, [this] { return store_.runs().shown() != nullptr; });
  connect(&store_, &RunStore::changed, ofRuns, &FileActions::update);
  const auto by = [this](void (*write)(QIODevice&, NamedRuns)) {
    return [this, write] {
      return [write, runs = store_.snapshot()](QIODevice& out) { write(out, runs); };
    };
  };
  const auto writeRuns = [](QIODevice& out, NamedRuns runs) {
    for (const NamedRun& each : runs) writeRun(out, *each.run);
  };
  const auto report = [this] {
    const auto breathe = [] {
      QCoreApplication::processEvents(QEventLoop::ExcludeUserInputEvents);
    };
    return writerOf(reportOn(store_.snapshot(), store_.runs().focus(), breathe));
  };
  asTool(ofRuns->addSaving("&Save Runs", QKeySequence::Save, "run.jsonl", by(writeRuns)),
         Symbol::save, "Save");
  ofRuns->addSaving("Export Report as &HTML", {"Ctrl+R"}, "report.html", report);
  ofRuns->addSaving("Export a Short Tab&le for Slides as CSV", {}, "table.csv", by(writeShortCsv));
  ofRuns->addSaving("Export Results &Table as CSV", {"Ctrl+T"}, "results.csv", by(writeResultsCsv));
  ofRuns->addSaving("Export &Every Sample as CSV", {}, "samples.csv", by(writeSamplesCsv));
}

void BenchmarksPage::addChartExports() {
  auto* ofChart = new FileActions(
      *this, [this] { return !std::holds_alternative<std::monostate>(tabs_->chart().content); },
      [this] { return qtText(name(tabs_->chart().kind)); });
  connect(tabs_, &ResultTabs::chartChanged, ofChart, &FileActions::update);
  const auto as = [this](FileKind kind) {
    return [this, kind] { return chartWriter(tabs_->chart(), kind, savedChartSize()); };
  };
  ofChart->add("Cop&y Chart", {"Ctrl+Shift+C"}, [this] {
    session().tasks().attempt([&] {
      QGuiApplication::clipboard()->setImage(chartImage(tabs_->chart(), savedChartSize()));
    });
  });
  ofChart->addSaving("Export Chart as &PNG", {"Ctrl+E"}, "*.png", as(FileKind::png));
  ofChart->addSaving("Export Chart as S&VG", {}, "*.svg", as(FileKind::svg));
  ofChart->addSaving("Export Chart Data as &CSV", {"Ctrl+Shift+E"}, "*.csv", as(FileKind::csv));
  ofChart->add("Si&ze of Exported Charts…", {}, [this] { askForChartSize(*this); });
  tabs_->menu()->addActions(ofChart->actions());
  menu(Menu::file).addSeparator();
}

}  // namespace clferry
