// Findings, code and calculated results on the Benchmarks page.

#include <QAction>
#include <QApplication>
#include <QLabel>
#include <QPlainTextEdit>
#include <QTextBrowser>
#include <QTreeView>

#include "tests/support/window_driver.hpp"

namespace clferry {
namespace {

using testing::AllOf;
using testing::HasSubstr;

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
  auto& findings = find<QTextBrowser>("findings");
  const QString last = findings.toPlainText().section("Show its rows", -1);
  EXPECT_THAT(last.toStdString(), HasSubstr("“Image: by the sampler”"));
  findings.setFocus();
  for (auto links = findings.toPlainText().count("Show its rows"); links > 0; --links)
    QTest::keyClick(&findings, Qt::Key_Tab);
  QTest::keyClick(&findings, Qt::Key_Return);
  EXPECT_EQ(find<QTreeView>("results").selectionModel()->selectedRows().size(), 2);

  chooseRow("Image: by the sampler");
  EXPECT_EQ(text("transposeCaption"), "This row's result");
  showTab(codeTab);
  const auto code = [&] { return find<QPlainTextEdit>("code").toPlainText().toStdString(); };
  EXPECT_THAT(text("calls"), AllOf(HasSubstr("clEnqueueNDRangeKernel"), HasSubstr("sample_image")));
  EXPECT_THAT(code(),
              AllOf(HasSubstr("kernel void sample_image"), HasSubstr("#define LOAD_PIXEL")));
  chooseRow("Driver's copy");
  EXPECT_THAT(text("calls"), HasSubstr("clEnqueueCopyBuffer"));
  EXPECT_EQ(find<QWidget>("diagram").accessibleDescription(),
            "clEnqueueCopyBuffer: Buffer 1 → Buffer 2");
  EXPECT_EQ(code(), "");
  EXPECT_EQ(text("transposeCaption"), "Device's transpose");
}

TEST_F(Answers, AnOlderRunSaysThatItHasNoCalls) {
  scratch_.write("old.jsonl", scratch_.read(CLFERRY_FIXTURES "/format-2.jsonl"));
  open();
  drop({"old.jsonl"});
  showTab(codeTab);
  EXPECT_THAT(text("calls"), HasSubstr("an older clferry saved it"));
}

TEST_F(Answers, AKeyTurnsToTheLessons) {
  open();
  QTest::keyClick(window_.get(), Qt::Key_L, Qt::ControlModifier);
  EXPECT_TRUE(find<QTreeView>("lessons").hasFocus());
}

}  // namespace
}  // namespace clferry
