// No run is lost to another that is written to, or joined to, its file.

#include <QFile>
#include <QTest>
#include <csignal>

#include "tests/app/program.hpp"
#include "tests/support/faulty_driver.hpp"

namespace clferry::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

using SavedRuns = Program;

TEST_F(SavedRuns, ASecondWriterIsRefusedUntilTheFirstHasGoneEvenByAKill) {
  extraEnvironment_.insert("TMPDIR", scratch_.path());
  ASSERT_TRUE(QFile::link("r.jsonl", scratch_.path("link.jsonl")));
  const QString small = " --size 16 --iterations 3 -o ";
  for (const QString first : {"run copy/memcpy", "lesson sampling"}) {
    QFile::remove(scratch_.path("r.jsonl"));
    QProcess writing;
    {
      const FaultyDriver stuck("clEnqueueNDRangeKernel hang");
      start(writing, first + small + "r.jsonl");
    }
    ASSERT_TRUE(QTest::qWaitFor([&] { return !scratch_.read("r.jsonl").isEmpty(); }, 30'000));
    for (const QString& second : QStringList{"run copy/memcpy" + small + "./r.jsonl",
                                             "lesson sampling" + small + "link.jsonl"}) {
      const Answer answer = clferry(second);
      EXPECT_EQ(answer.status, 2);
      EXPECT_THAT(answer.err, HasSubstr("another clferry is writing it"));
    }
    writing.kill();
    finish(writing);
  }
  succeed("run copy/memcpy" + small + "r.jsonl");
  EXPECT_THAT(scratch_.names(), ElementsAre("link.jsonl", "r.jsonl"));
}

TEST_F(SavedRuns, ARunWithNoSamplesReplacesNothing) {
  const FaultyDriver stuck("clEnqueueNDRangeKernel hang");
  for (const QString command :
       {"run copy/memcpy --csv other.csv", "lesson sampling --html other.html"}) {
    scratch_.write("old.jsonl", "a run");
    const QString other = command.section(' ', -1);
    scratch_.write(other, "its export");
    QProcess process;
    start(process, command + " --size 16 -o old.jsonl");
    const QString children = QString("/proc/%1/task/%1/children").arg(process.processId());
    const auto workerRuns = [&] {
      const QString worker = "/proc/" + scratch_.read(children).trimmed();
      return scratch_.read(worker + "/cmdline").split('\0').value(1) == "run";
    };
    ASSERT_TRUE(QTest::qWaitFor(workerRuns, 30'000));
    kill(static_cast<pid_t>(process.processId()), SIGINT);
    const Answer answer = finish(process);
    EXPECT_EQ(answer.status, 130);
    EXPECT_THAT(answer.err, HasSubstr("no samples, so 'old.jsonl' is left as it was"));
    EXPECT_EQ(scratch_.read("old.jsonl"), "a run");
    EXPECT_EQ(scratch_.read(other), "its export");
    EXPECT_THAT(scratch_.names(), ElementsAre("old.jsonl", other));
    QFile::remove(scratch_.path(other));
  }
}

TEST_F(SavedRuns, ACommandTellsOfARunThatIsCutWhereAnotherBegins) {
  const QByteArray whole = scratch_.read(CLFERRY_FIXTURES "/format-1.jsonl");
  scratch_.write("two.jsonl", whole.chopped(5) + whole);
  for (const char* command : {"export two.jsonl --csv -", "compare two.jsonl"}) {
    const Answer answer = clferry(command);
    EXPECT_EQ(answer.status, 0);
    EXPECT_THAT(answer.err, HasSubstr("'two.jsonl' is cut short in line 106"));
  }
}

}  // namespace
}  // namespace clferry::test
