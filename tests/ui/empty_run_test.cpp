// A run that is stopped before its first sample replaces nothing.

#include "tests/support/window_driver.hpp"
#include "ui/session/history.hpp"

namespace clferry::test {
namespace {

QStringList recentRuns() {
  QStringList paths;
  for (const QFileInfo& file : keptRuns.all()) paths.append(file.filePath());
  return paths;
}

TEST_F(Window, ARunStoppedAtOnceLeavesTheRunOnShowAndTheRecentOnes) {
  open();
  type("size", "32");
  type("iterations", "3");
  runToEnd();
  const std::string median = cell("New grid", "Median time");
  const QString finished = recentRuns().at(0);
  const QString older = QFileInfo(finished).path() + "/2001-%1 older.auto.jsonl";
  for (int i = 0; recentRuns().size() < 20; ++i) ASSERT_TRUE(QFile::copy(finished, older.arg(i)));
  const QStringList before = recentRuns();

  click("run");
  click("run");
  ASSERT_TRUE(waitFor([&] { return !running(); }));
  EXPECT_EQ(cell("New grid", "Median time"), median);
  EXPECT_THAT(text("bannerText"), testing::HasSubstr("before its first sample"));
  EXPECT_EQ(recentRuns(), before);

  runToEnd();
  EXPECT_EQ(recentRuns().mid(1), before);
}

}  // namespace
}  // namespace clferry::test
