#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QInputDialog>
#include <QMenu>
#include <QPushButton>
#include <QRadioButton>
#include <QSlider>
#include <QTabBar>
#include <QToolTip>
#include <QTreeView>
#include <QWheelEvent>

#include <QtCharts/QCategoryAxis>
#include <QtCharts/QChartView>
#include <QtCharts/QXYSeries>

#include "core/analysis/results/result_text.hpp"
#include "core/images/image_writer.hpp"
#include "core/storage/run_file.hpp"
#include "core/storage/save_file.hpp"
#include "tests/support/invented_run.hpp"
#include "tests/support/window_driver.hpp"
#include "ui/session/history.hpp"
#include "ui/widgets/appearance.hpp"
#include "ui/widgets/images/image_pane.hpp"
#include "ui/widgets/images/image_view.hpp"

namespace clferry::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

/// How far along its axis the first curve has come, as drawn.
double drawnIterations(const QChartView& view) {
  const auto series = view.chart()->series();
  if (series.isEmpty()) return 0;
  return std::pow(10, qobject_cast<QXYSeries*>(series.front())->points().back().x());
}

int pixelsOf(const QImage& image, const QColor& colour) {
  int count = 0;
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) count += image.pixel(x, y) == colour.rgb() ? 1 : 0;
  }
  return count;
}

TEST_F(Window, ALongRunGrowsItsChartsStopsAndExports) {
  open();
  pick("experiment", "Memory flags");
  pick("pixel", "u16");
  type("size", "640x480");
  type("iterations", "100000");
  click("image");
  click("ALLOC_HOST_PTR");
  showTab(1);
  click("run");

  const auto& chart = find<QChartView>();
  ASSERT_TRUE(waitFor([&] { return drawnIterations(chart) > 0; }));
  const double early = drawnIterations(chart);
  ASSERT_TRUE(waitFor(
      [&] { return drawnIterations(chart) > early && chart.chart()->series().size() == 3; }));
  ASSERT_TRUE(running());
  click("run");
  ASSERT_TRUE(waitFor([&] { return !running(); }));
  EXPECT_THAT(text("status"), StartsWith("Stopped"));
  EXPECT_THAT(cell("Buffer: write", "Notes"), StartsWith("cancelled"));

  useDialog("Export Results Table", "results.csv");
  const auto results = parseCsv(scratch_.read("results.csv"));
  std::vector<std::string> ids;
  for (const CsvRow& row : results) {
    if (row.at("role") == "case") ids.push_back(row.at("case_id"));
  }
  EXPECT_THAT(ids, testing::ElementsAre("upload/buffer-write:640x480:u16:new",
                                        "upload/buffer-copy-host-ptr:640x480:u16:new",
                                        "upload/buffer-use-host-ptr:640x480:u16:new"));
  const CsvRow write = rowWith(results, "benchmark", "upload/buffer-write");
  EXPECT_LT(number(write.at("samples")), 100000);
  EXPECT_EQ(cell("Buffer: write", "Median time"),
            formatTime(Millis(number(write.at("median_ms")))));
  EXPECT_NEAR(number(write.at("gb_per_s")) * number(write.at("median_ms")), 640 * 480 * 2 / 1e6,
              1e-6);

  useDialog("Export Chart Data", "convergence");
  auto points = parseCsv(scratch_.read("convergence.csv"));
  std::ranges::reverse(points);
  const CsvRow last = rowWith(points, "label", "Buffer: write");
  EXPECT_EQ(last.at("iterations"), write.at("samples"));
  EXPECT_NEAR(number(last.at("mean_ms")), number(write.at("mean_ms")), 1e-6);

  // A bar's area is its time, so the picture must agree with the table on which is longer.
  showTab(0);
  useDialog("Export Chart as PNG", "comparison.png");
  const QImage picture(scratch_.path("comparison.png"));
  ASSERT_EQ(picture.size(), QSize(1800, 960));
  const double drawn = 1.0 * pixelsOf(picture, caseColour(1)) / pixelsOf(picture, caseColour(0));
  const auto solid = [](const CsvRow& row) {
    return number(row.at("median_ms")) - number(row.at("first_use_ms"));
  };
  const double measured = solid(results[1]) / solid(results[0]);
  EXPECT_NEAR(drawn / measured, 1, 0.2);
  const QImage routeNames = picture.copy(0, 120, 250, 700);
  const QImage axis = picture.copy(0, 880, 1800, 80);
  for (const QImage& margin : {routeNames, axis}) {
    EXPECT_GT(pixelsOf(margin, lightPalette().color(QPalette::Text)), 50) << "labels are missing";
    EXPECT_EQ(pixelsOf(margin, caseColour(0)), 0);
  }
  EXPECT_EQ(text("bannerText"), "");
}

TEST_F(Window, ARangeOfSizesGivesASweepAndAStreamGivesATimeline) {
  open();
  const auto& tabs = find<QTabBar>("chartTabs");
  EXPECT_FALSE(tabs.isTabVisible(4) || tabs.isTabVisible(5));
  pick("experiment", "Streaming");
  type("size", "32..128, 200x100");
  type("iterations", "3");
  runToEnd();
  EXPECT_THAT(cell("Overlapped", "Frames/s"), testing::ContainsRegex("^[0-9.]+$"));
  EXPECT_THAT(cell("Overlapped", "Latency"), testing::ContainsRegex("[0-9] (ms|µs)"));

  EXPECT_LE(tabs.tabRect(tabs.count() - 1).right(), tabs.width()) << "all nine tabs show";
  showTab(4);
  useDialog("Export Chart Data", "sweep.csv");
  std::string widths;
  for (const CsvRow& row : parseCsv(scratch_.read("sweep.csv"))) {
    if (row.at("benchmark") == "stream/serial") widths += row.at("width") + " ";
  }
  EXPECT_EQ(widths, "32 64 128 200 ");
  showTab(5);
  useDialog("Export Chart as PNG", "timeline.png");
  const QImage timeline(scratch_.path("timeline.png"));
  for (const std::size_t stage : {0U, 5U, 2U})
    EXPECT_GT(pixelsOf(timeline, caseColour(stage)), 2000);
}

TEST_F(Window, TheFramePaneFollowsTheSettingsUntilTheNextRun) {
  open();
  pick("experiment", "Copy");
  type("size", "30x20");
  type("iterations", "2");
  runToEnd();
  type("size", "50x10");
  chooseRow("Driver's copy");
  EXPECT_EQ(find<ImageView>("frameView").frame().size(), (Size{50, 10}));
  EXPECT_TRUE(find<ImageView>("transposeView").frame().empty());
}

TEST_F(Window, RunsWithNoSettingTouchedAndShowsThePhantomsTranspose) {
  open();
  QTest::keyClick(window_.get(), Qt::Key_F5);
  ASSERT_TRUE(running());
  ASSERT_TRUE(waitFor([&] { return !running(); }));
  EXPECT_THAT(text("status"), StartsWith("Finished"));
  EXPECT_THAT(text("finding"), HasSubstr("“"));
  for (const char* route : {"New grid", "Write image", "Tuned transpose"}) {
    EXPECT_THAT(cell(route, "Of best copy"), HasSubstr("%"));
  }
  EXPECT_EQ(find<ImageView>("transposeView").frame(),
            transposeOf(makePhantom({{2000, 2000}, PixelType::f32})));
  EXPECT_LE(window_->minimumSizeHint().width(), 1280);
  EXPECT_LE(window_->minimumSizeHint().height(), 720);
}

TEST_F(Window, TheUsersImageGoesThroughTheDeviceAndItsValuesShow) {
  const Frame image = noise({{41, 23}, PixelType::u16});
  writeImage(scratch_.path("<b>scan.png"), image);
  open();
  useDialog("Open Image", "<b>scan.png");
  EXPECT_EQ(find<QComboBox>("size").currentText(), "41×23");
  EXPECT_FALSE(find<QComboBox>("size").isEnabled());
  pick("experiment", "Copy");
  type("iterations", "2");
  runToEnd();

  auto& view = find<ImageView>("transposeView");
  EXPECT_EQ(view.frame(), transposeOf(image));
  QTest::keyClick(&view, Qt::Key_Plus);
  EXPECT_EQ(text("readout"), "(11, 20) = " + formatPixel(PixelType::u16, image.pixel(20, 11)));
  QTest::keyClick(&view, Qt::Key_Right);
  EXPECT_EQ(text("readout"), "(12, 20) = " + formatPixel(PixelType::u16, image.pixel(20, 12)));
  const QImage before = view.grab().toImage();
  QTest::keyClick(find<ImagePane>().findChild<QSlider*>("level"), Qt::Key_End);
  EXPECT_LT(qGray(view.grab().toImage().pixel(view.rect().center())),
            qGray(before.pixel(view.rect().center())));
}

TEST_F(Window, AWrongResultGetsNoRankAndOffersItsDifferenceAndACrashCostsOneRow) {
  open(CLFERRY_FAULTY_WORKER);
  pick("experiment", "Custom");
  for (const char* label : {"none", "partial", "dies"}) tickBenchmark(label);
  type("size", "1000");
  type("iterations", "5");
  runToEnd();
  EXPECT_EQ(cell("none", "#"), "1");
  EXPECT_THAT(cell("dies", "Notes"), StartsWith("crashed"));
  EXPECT_EQ(cell("partial", "#") + cell("partial", "Rate"), "");
  EXPECT_THAT(text("bannerText"), HasSubstr("pixel (999, 999)"));

  EXPECT_FALSE(find<QCheckBox>("difference").isVisible());
  chooseRow("partial");
  click("difference");
  const QImage shown = renderFrame(find<ImageView>("transposeView").frame(), {50, 50}, {},
                                   {0, 1e-30}, Sampling::largest);
  EXPECT_EQ(pixelsOf(shown, Qt::white), 1) << "one wrong pixel in a million must still show";
}

TEST_F(Window, ARunIsKeptByItselfAndASavedOneOpensWithNoDriver) {
  open();
  type("size", "64");
  type("iterations", "7");
  runToEnd();
  const std::string median = cell("New grid", "Median time");
  useDialog("Save Run", "kept");
  EXPECT_EQ(text("status"), "Saved kept.jsonl");
  EXPECT_EQ(scratch_.read(keptRuns.all().at(0).filePath()), scratch_.read("kept.jsonl"));

  const OnlyDriver none;
  open();
  EXPECT_THAT(text("bannerText"), HasSubstr("unset OCL_ICD_VENDORS"));
  EXPECT_FALSE(find<QPushButton>("run").isEnabled());
  EXPECT_THAT(text("finding"), HasSubstr("open saved runs"));
  useDialog("Open Run", "kept.jsonl");
  EXPECT_EQ(cell("New grid", "Median time"), median);
  EXPECT_EQ(window_->windowTitle(), "kept – clferry");
  EXPECT_EQ(find<ImageView>("transposeView").frame().size(), (Size{64, 64}));
}

TEST_F(Window, DroppedRunsAreComparedWithAnyBaselineAndABadFileCostsOnlyItself) {
  saveInvented(scratch_.path("a1.jsonl"), 2);
  saveInvented(scratch_.path("b2.jsonl"), 3, "<b>Other");
  scratch_.write("broken.jsonl", "hello");
  open();
  drop({"a1.jsonl", "b2.jsonl", "broken.jsonl"});
  EXPECT_THAT(text("bannerText"), HasSubstr("broken.jsonl"));
  EXPECT_EQ(cell("a", "Change") + " " + cell("a", "Verdict") + " " + cell("b", "Verdict"),
            "1.50× slower slower same");
  EXPECT_EQ(text("caveats"), "Device: Invented → <b>Other.");
  pick("baseline", "<b>Other");
  EXPECT_EQ(cell("a", "Baseline") + " " + cell("a", "Verdict"), "3.00 ms faster");

  for (int i = 0; i < 28; ++i) saveInvented(scratch_.path(QString("class%1.jsonl").arg(i)), 4 + i);

  drop(scratch_.names().filter("class"));
  useDialog("Export Chart Data", "class.csv");
  EXPECT_EQ(parseCsv(scratch_.read("class.csv")).size(), 2U * 30);
  useDialog("Export Report", "class.html");
  EXPECT_EQ(scratch_.read("class.html").count("Against “b2”"), 29);
  chooseRow("a");
  click("closeRun");
  EXPECT_EQ(find<QTreeView>("results").currentIndex().siblingAtColumn(1).data(), "a");
  EXPECT_EQ(find<QComboBox>("baseline").count(), 29);
  EXPECT_EQ(find<QComboBox>("baseline").currentText(), "b2");
  EXPECT_LE(window_->minimumSizeHint().height(), 720);
}

TEST_F(Window, OneRunCoversTwoDevicesAndAnotherCanBeAdded) {
  qputenv("POCL_DEVICES", "pthread basic");
  const auto restore = qScopeGuard([] { qunsetenv("POCL_DEVICES"); });
  open();
  pick("experiment", "Custom");
  tickBenchmark("Write buffer");
  type("size", "32");
  type("iterations", "5");
  click("device1");
  runToEnd();
  EXPECT_THAT(text("caveats"), testing::ContainsRegex("Device: basic.* → pthread"));
  EXPECT_NE(cell("Write buffer", "Change"), "");
  EXPECT_EQ(readRuns(keptRuns.all().at(0).filePath()).size(), 2U);
  EXPECT_TRUE(keptRuns.describe(keptRuns.all().at(0)).contains("Custom, 32×32 f32, basic"));

  click("device1");
  trigger("Run and Compare");
  ASSERT_TRUE(waitFor([&] { return !running(); }));
  EXPECT_EQ(find<QComboBox>("shownRun").count(), 3);
}

TEST_F(Window, AChartHasTipsZoomsTakesALogAxisHidesSeriesAndCopies) {
  saveInvented(scratch_.path("run.jsonl"), 100);
  open();
  drop({"run.jsonl"});
  QCoreApplication::processEvents();
  auto& view = find<QChartView>();
  auto& axis = *qobject_cast<QCategoryAxis*>(view.chart()->axes(Qt::Horizontal).at(0));
  const QPoint onSlowBar = view.chart()->plotArea().center().toPoint() + QPoint(0, 10);
  QHelpEvent help(QEvent::ToolTip, onSlowBar, view.mapToGlobal(onSlowBar));
  QCoreApplication::sendEvent(view.viewport(), &help);
  EXPECT_THAT(QToolTip::text().toStdString(), testing::ContainsRegex("upload/a.*100 ms"));

  QWheelEvent wheel(onSlowBar, {}, {}, {0, 600}, {}, {}, Qt::NoScrollPhase, false);
  QCoreApplication::sendEvent(view.viewport(), &wheel);
  EXPECT_NEAR(axis.min(), 36.5, 1);
  EXPECT_NEAR(axis.max(), 63.5, 1);
  QTest::mouseDClick(view.viewport(), Qt::LeftButton);
  EXPECT_NEAR(axis.min(), 0, 0.01);

  const auto copied = [&] {
    trigger("Copy Chart");
    return QGuiApplication::clipboard()->image();
  };
  trigger("Size of Exported");
  find<QInputDialog>().setTextValue("900x500");
  find<QInputDialog>().accept();
  const QImage linear = copied();
  EXPECT_EQ(linear.size(), QSize(900, 500));
  EXPECT_EQ(pixelsOf(linear.copy(0, 0, 4, 4), Qt::white), 16);
  trigger("Logarithmic");
  EXPECT_TRUE(axis.categoriesLabels().contains("1") && axis.titleText().contains("log"));
  EXPECT_GT(pixelsOf(copied(), caseColour(1)), 5 * pixelsOf(linear, caseColour(1)));

  Q_EMIT find<QMenu>("series").aboutToShow();
  find<QMenu>("series").actions().back()->trigger();
  EXPECT_EQ(pixelsOf(copied(), caseColour(0)), 0);
  EXPECT_GT(pixelsOf(copied(), caseColour(1)), 1000);
}

TEST_F(Window, AChartWithNoFiguresHasNoAxisTitleToLieOverItsHeading) {
  InventedRun stopped({inventedCase("upload/a")});
  saveFile(scratch_.path("stopped.jsonl"), [&](QIODevice& out) {
    writeRun(out, stopped.end(0, Outcome::cancelled, "stopped").finish().run());
  });
  saveInvented(scratch_.path("whole.jsonl"), 2);
  open();
  useDialog("Open Runs", "whole.jsonl");
  const QAbstractAxis& axis = *find<QChartView>().chart()->axes(Qt::Horizontal).at(0);
  ASSERT_TRUE(waitFor([&] { return axis.isTitleVisible() && !axis.titleText().isEmpty(); }));
  useDialog("Open Runs", "stopped.jsonl");
  ASSERT_TRUE(waitFor([&] { return find<QTreeView>("results").model()->rowCount() == 2; }));
  EXPECT_FALSE(axis.isTitleVisible());
}

TEST_F(Window, NoFigureInTheTableIsCutShort) {
  saveInvented(scratch_.path("a.jsonl"), 2);
  saveInvented(scratch_.path("b.jsonl"), 98765);
  open();
  drop({"a.jsonl", "b.jsonl"});
  const auto& table = find<QTreeView>("results");
  for (int column = 0; column < table.model()->columnCount() - 1; ++column) {  // Notes may be.
    const QModelIndex slow = table.model()->index(2, column);
    EXPECT_GE(table.columnWidth(column), table.sizeHintForIndex(slow).width()) << column;
  }
}

TEST(Appearance, AnEmptyTickBoxShowsOnDarkGround) {
  setAppearance(Appearance::dark);
  QCheckBox box;
  QRadioButton radio;
  for (QWidget* tick : std::array<QWidget*, 2>{&box, &radio}) {
    const QImage shown = tick->grab().toImage();
    int lightest = 0;
    for (int x = 0; x < shown.width(); ++x)
      lightest = std::max(lightest, qGray(shown.pixel(x, shown.height() / 2)));
    EXPECT_GT(lightest, darkPalette().color(QPalette::Window).lightness() + 50);
  }
  setAppearance(Appearance::system);
}

TEST_F(Window, DroppedRawDataOpensOnceItsLayoutIsConfirmed) {
  const Frame image = noise({{64, 64}, PixelType::u16});
  writeImage(scratch_.path("scan.raw"), image);
  open();
  drop({"scan.raw"});
  find<QDialog>().accept();
  awaitTasks();
  EXPECT_TRUE(std::ranges::equal(find<ImageView>("frameView").frame().bytes(), image.bytes()));
}

TEST_F(Window, AFullDiskGivesAMessageAndTheResultsStay) {
  open();
  type("size", "64");
  type("iterations", "7");
  runToEnd();
  {
    const FullDisk full(1000);
    useDialog("Save Run", "run.jsonl");
  }
  EXPECT_THAT(text("bannerText"), StartsWith("Cannot write"));
  EXPECT_EQ(cell("New grid", "Samples"), "7");
  EXPECT_TRUE(scratch_.names().isEmpty());
}

}  // namespace
}  // namespace clferry::test
