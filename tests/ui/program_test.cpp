// The Program page, with real programs under the real layer.

#include <QDateTime>
#include <QFile>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTabBar>
#include <QTextBrowser>
#include <QTreeWidget>

#include "core/files/kept_files.hpp"
#include "tests/support/window_driver.hpp"
#include "ui/program/timeline/timeline_view.hpp"
#include "ui/program/trace_store.hpp"

namespace clferry::test {
namespace {

class ProgramWindow : public Window {
 protected:
  void SetUp() override {
    Window::SetUp();
    open();
    turnTo("Program");
  }

  void name(const QString& program, const QString& arguments) {
    find<QLineEdit>("program").setText(program);
    find<QLineEdit>("arguments").setText(arguments);
  }

  std::string findings() {
    return find<QTextBrowser>("programFindings").toPlainText().toStdString();
  }

  void awaitFindings() {
    ASSERT_TRUE(waitFor([&] { return !running() && !findings().starts_with("Findings come"); }));
  }

  void traceToEnd(const QString& arguments) {
    name(CLFERRY_TRACED, arguments);
    runToEnd();
    awaitFindings();
  }

  /// Of the first row of a table, or nothing.
  std::string firstRow(const QString& table, int column) {
    const QTreeWidgetItem* row = find<QTreeWidget>(table).topLevelItem(0);
    return row == nullptr ? "" : row->text(column).toStdString();
  }

  /// Each is newer than the one before it.
  void dropRecorded(const QStringList& names) {
    for (qint64 second = 0; const QString& each : names) {
      QFile::copy(CLFERRY_FIXTURES "/" + each, scratch_.path(each));
      QFile copy(scratch_.path(each));
      ASSERT_TRUE(
          copy.open(QIODevice::ReadOnly) &&
          copy.setFileTime(QDateTime::fromSecsSinceEpoch(++second), QFile::FileModificationTime));
    }
    drop(names);
  }

  Nanos period() {
    const auto [low, high] = find<TimelineView>().period();
    return high - low;
  }
};

TEST_F(ProgramWindow, AFindingLeadsToItsCallInTheTimeline) {
  traceToEnd("build-in-loop 15");
  EXPECT_THAT(text("programVerdict"), testing::HasSubstr("building kernels"));
  EXPECT_GT(find<QWidget>("split").height(), 30);
  EXPECT_THAT(findings(), testing::StartsWith("Building each program once saves about"));
  EXPECT_THAT(findings(), testing::HasSubstr("main.cpp:"));
  const Nanos whole = period();
  auto& cards = find<QTextBrowser>("programFindings");
  cards.setFocus();
  QTest::keyClick(&cards, Qt::Key_Tab);
  QTest::keyClick(&cards, Qt::Key_Return);
  EXPECT_THAT(text("chosenCall"), testing::HasSubstr("clBuildProgram"));
  EXPECT_LT(period(), whole);
}

TEST_F(ProgramWindow, ItShowsARunningProgramAndKeepsItsCallsWhenItIsStopped) {
  name(CLFERRY_TRACED, "endless 30");
  click("run");
  ASSERT_TRUE(waitFor([&] { return firstRow("kernels", 2) == "30"; }));
  ASSERT_TRUE(waitFor([&] { return find<QPlainTextEdit>("output").toPlainText() == "waiting\n"; }));
  stopAndWait();
  awaitFindings();
  EXPECT_THAT(text("programNotices"), testing::HasSubstr("ended by signal 15"));
  EXPECT_EQ(firstRow("kernels", 2), "30");
}

TEST_F(ProgramWindow, TheSameCommandAgainIsHeldAgainstItsLastTraceAndAnotherIsNot) {
  const auto compared = [&] { return find<QTabBar>("traceTabs").isTabVisible(4); };
  traceToEnd("launches 5");
  EXPECT_FALSE(compared());
  traceToEnd("launches 5");
  EXPECT_TRUE(compared());
  traceToEnd("launches 6");
  EXPECT_FALSE(compared());
  EXPECT_GE(keptTraces.all().size(), 3);
}

TEST_F(ProgramWindow, TheTimelineGoesFromTheWholeRunToOneCallByKeys) {
  turnTo("Benchmarks");
  dropRecorded({"trace-1.cltrace"});
  auto& timeline = find<TimelineView>();
  ASSERT_TRUE(timeline.isVisible());
  const Nanos whole = period();
  QTest::keyClick(&timeline, Qt::Key_Plus);
  EXPECT_NEAR(Millis(period()) / whole, 0.5, 0.01);
  for (const auto key : {Qt::Key_Right, Qt::Key_Down, Qt::Key_Return})
    QTest::keyClick(&timeline, key);
  EXPECT_THAT(text("chosenCall"), testing::HasSubstr("clEnqueueWriteBuffer"));
  EXPECT_LT(period(), whole / 10);
  QTest::keyClick(&timeline, Qt::Key_Home);
  EXPECT_EQ(period(), whole);
}

TEST_F(ProgramWindow, TwoTracesAreComparedSavedAndExported) {
  dropRecorded({"trace-1.cltrace", "trace-1-pinned.cltrace"});
  ASSERT_TRUE(waitFor([&] { return !firstRow("changes", 3).empty(); }));
  useDialog("Save Trace", "copy.cltrace");
  EXPECT_TRUE(scratch_.read("copy.cltrace") == scratch_.read("trace-1-pinned.cltrace"));
  useDialog("Export Report as JSON", "answer.json");
  EXPECT_THAT(scratch_.read("answer.json").toStdString(), testing::HasSubstr("\"baseline\""));
  useDialog("Export Timeline", "timeline.json");
  EXPECT_THAT(scratch_.read("timeline.json").toStdString(), testing::HasSubstr("traceEvents"));
}

TEST_F(ProgramWindow, WhatCannotBeTracedOrOpenedCostsNothingThatIsOnShow) {
  dropRecorded({"trace-1.cltrace"});
  const std::string verdict = text("programVerdict");
  name("./<b>missing", "");
  click("run");
  EXPECT_FALSE(running());
  EXPECT_THAT(text("bannerText"), testing::HasSubstr("<b>missing': there is no such file"));
  scratch_.write("words.cltrace", "words");
  drop({"words.cltrace"});
  EXPECT_THAT(text("bannerText"), testing::HasSubstr("words.cltrace"));
  EXPECT_EQ(text("programVerdict"), verdict);
}

TEST_F(ProgramWindow, AProgramThatFailsWithoutOpenClShowsWhatItSaidAndNoFigures) {
  name("sh -c", "\"echo no input >&2; exit 4\"");
  runToEnd();
  awaitFindings();
  EXPECT_TRUE(find<QPlainTextEdit>("output").isVisible());
  EXPECT_EQ(find<QPlainTextEdit>("output").toPlainText(), "no input\n");
  EXPECT_THAT(text("programVerdict"), testing::HasSubstr("no OpenCL call"));
  EXPECT_THAT(text("programNotices"), testing::HasSubstr("status 4"));
  EXPECT_FALSE(find<QWidget>("split").isVisible());
}

}  // namespace
}  // namespace clferry::test
