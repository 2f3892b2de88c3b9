// The Program page, with real programs under the real layer.

#include <QDateTime>
#include <QFile>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QTabBar>
#include <QTemporaryDir>
#include <QTextBrowser>
#include <QTreeView>

#include "tests/support/window_driver.hpp"
#include "ui/program/timeline/timeline_view.hpp"
#include "ui/program/trace_store.hpp"
#include "ui/session/history.hpp"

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
    return find<QTextBrowser>("programFindings").toPlainText().trimmed().toStdString();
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
    return find<QTreeView>(table).model()->index(0, column).data().toString().toStdString();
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

TEST_F(ProgramWindow, AFindingItsLineAndTheTimelineLeadToEachOther) {
  traceToEnd("build-in-loop 15");
  auto& cards = find<QTextBrowser>("programFindings");
  auto& source = find<QTreeView>("source");
  const auto chosenSource = [&] {
    const QModelIndex row = source.currentIndex();
    return row.siblingAtColumn(source.model()->columnCount() - 2).data().toString().toStdString();
  };
  cards.setFocus();
  for (const auto key : {Qt::Key_Tab, Qt::Key_Tab, Qt::Key_Return}) QTest::keyClick(&cards, key);
  EXPECT_TRUE(source.isVisible());
  EXPECT_THAT(chosenSource(), testing::HasSubstr("cl::Program(context, source, true)"));
  EXPECT_THAT(text("chosenCall"), testing::HasSubstr("main.cpp:"));
  QTest::keyClick(&source, Qt::Key_Return);
  EXPECT_TRUE(cards.isVisible());
  QTest::keyClick(&find<TimelineView>(), Qt::Key_Right);
  EXPECT_TRUE(source.isVisible());
}

TEST_F(ProgramWindow, ALongWordInTheCommandDoesNotWidenTheWindow) {
  traceToEnd("launches 1 " + QString(400, 'x'));
  EXPECT_LT(window_->minimumSizeHint().width(), 1280);
}

TEST_F(ProgramWindow, TheFixesThatCouldGainAreTriedByOneClick) {
  const QTemporaryDir forHeader;
  name(CLFERRY_TRACED, "builds-again 12");
  find<QLineEdit>("folder").setText(forHeader.path());
  click("tryFixes");
  ASSERT_TRUE(waitFor([&] { return !running(); }));
  ASSERT_TRUE(waitFor([&] { return findings().find("with “builds”") != std::string::npos; }));
  EXPECT_THAT(findings(), testing::HasSubstr("skipped 4 builds"));
  EXPECT_THAT(text("programNotices"), testing::HasSubstr("“staged” was not tried"));
}

TEST_F(ProgramWindow, AnExampleIsTracedByOneClickAndItsCopyCanBeEdited) {
  click("fadeExample");
  if (!running()) GTEST_SKIP() << text("bannerText");
  awaitFindings();
  EXPECT_THAT(text("programVerdict"), testing::HasSubstr("over 20 frames"));
  EXPECT_THAT(findings(), testing::HasSubstr("fade.py:13"));
  EXPECT_TRUE(QFile(find<QLineEdit>("arguments").text().remove('"'))
                  .permissions()
                  .testFlag(QFile::WriteOwner));
  EXPECT_FALSE(find<QWidget>("examples").isVisible());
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

  click("run");
  ASSERT_TRUE(waitFor([&] { return firstRow("kernels", 2) == "30"; }));
  stopAndWait();
  awaitFindings();
  EXPECT_FALSE(find<QTabBar>("traceTabs").isTabVisible(5)) << "a stopped run is no baseline";
}

TEST_F(ProgramWindow, TheSameCommandAgainIsHeldAgainstItsLastTraceAndAnotherIsNot) {
  const auto compared = [&] { return find<QTabBar>("traceTabs").isTabVisible(5); };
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

TEST_F(ProgramWindow, TuningFromAnOpenedTraceOffersItsOwnCommand) {
  traceToEnd("build-in-loop 1");
  name("", "");
  EXPECT_THAT(text("programVerdict"), testing::StartsWith("Out of date"));
  open();
  window_->openFiles({keptTraces.all().at(0).filePath()});
  awaitTasks();
  find<QTabBar>("traceTabs").setCurrentIndex(2);
  click("tune");
  EXPECT_FALSE(running());
  EXPECT_TRUE(find<QMessageBox>().text().endsWith("traced-program build-in-loop 1"));
  click("runTraced");
  EXPECT_TRUE(waitFor([&] { return !running() && find<QWidget>("kernelVerdict").isVisible(); }));
}

TEST_F(ProgramWindow, WhatCannotBeTracedOrOpenedCostsNothingThatIsOnShow) {
  dropRecorded({"trace-1.cltrace"});
  name("./<b>missing", "");
  const std::string verdict = text("programVerdict");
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
