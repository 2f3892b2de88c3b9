// Findings, code and calculated results on the Benchmarks page.

#include <QAction>
#include <QApplication>
#include <QLabel>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QTabBar>
#include <QTreeView>

#include "core/devices/device_scan.hpp"
#include "core/files/source_code.hpp"
#include "tests/support/window_driver.hpp"

namespace clferry {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

using Answers = test::Window;

constexpr int findingsTab = 7;
constexpr int codeTab = 8;

TEST_F(Answers, AFindingMarksItsRowsAndARowShowsItsCodeAndItsResult) {
  open();
  pick("experiment", "Sampling");
  type("size", "96");
  type("iterations", "5");
  runToEnd();
  showTab(findingsTab);
  auto& findings = find<QListWidget>("findings");
  ASSERT_GT(findings.count(), 0);
  findings.setCurrentRow(findings.count() - 1);
  EXPECT_THAT(findings.currentItem()->text().toStdString(), HasSubstr("Sample: “"));
  EXPECT_EQ(find<QTreeView>("results").selectionModel()->selectedRows().size(), 2);

  chooseRow("Image: by the sampler");
  EXPECT_EQ(text("transposeCaption"), "This row's result");
  showTab(codeTab);
  const auto code = [&] { return find<QPlainTextEdit>("code").toPlainText().toStdString(); };
  EXPECT_THAT(code(),
              AllOf(HasSubstr("class Sampler"), HasSubstr("step.await(kernel_.run(frames_));")));
  find<QTabBar>("codeParts").setCurrentIndex(1);
  EXPECT_THAT(code(),
              AllOf(HasSubstr("kernel void sample_image"), HasSubstr("#define LOAD_PIXEL")));
  chooseRow("Driver's copy");
  EXPECT_EQ(find<QTabBar>("codeParts").count(), 1);
  EXPECT_EQ(text("transposeCaption"), "Device's transpose");
}

TEST_F(Answers, AKeyTurnsToTheLessons) {
  open();
  QTest::keyClick(window_.get(), Qt::Key_L, Qt::ControlModifier);
  EXPECT_TRUE(find<QTreeView>("lessons").hasFocus());
}

TEST(SourceCode, EveryBenchmarkShowsItsStepAndNoOtherRoute) {
  for (const BenchmarkInfo& info :
       DeviceScan(CLFERRY_WORKER, DeviceScan::Scope::benchmarks).wait().catalog) {
    const auto listings = listingsOf(info.classes, {});
    ASSERT_EQ(listings.size(), 1U) << info.key;
    const QString& step = listings[0].text;
    EXPECT_GE(step.count("void step(Step& step)"), 1) << info.key;
    EXPECT_EQ(step.count('{'), step.count('}')) << info.key;
    if (info.key != "upload/buffer-pinned") continue;
    EXPECT_THAT(step.toStdString(),
                AllOf(HasSubstr("device.write(host)"), HasSubstr("Ends LegUp::upload("),
                      Not(HasSubstr("LegDown"))));
  }
}

}  // namespace
}  // namespace clferry
