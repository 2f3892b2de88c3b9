// Signals that pause a run, and those that it was told to ignore.

#include <QJsonDocument>
#include <QTest>
#include <csignal>
#include <functional>

#include <unistd.h>

#include "tests/app/program.hpp"
#include "tests/support/faulty_driver.hpp"

namespace clferry::test {
namespace {

class Signalled : public Program {
 protected:
  /// Returns once it is sampling. Nearly all of its time is inside timed steps.
  /// It cannot end before `letGo`.
  void startSampling(const QString& options = {}) {
    const FaultyDriver slow("clEnqueueWriteBuffer delay=10; clEnqueueWriteBuffer from=20 hold=" +
                            scratch_.write("held", "").toUtf8());
    start(process_,
          "run upload/buffer-write --device cpu --size 16 --iterations 20 -o r.jsonl " + options);
    ASSERT_TRUE(waitFor([&] { return scratch_.read("r.jsonl").contains("warm-samples"); }));
    programId_ = static_cast<pid_t>(process_.processId());
    workerId_ =
        scratch_.read(QString("/proc/%1/task/%1/children").arg(programId_)).trimmed().toInt();
    ASSERT_GT(workerId_, 0);
  }

  void letGo() const { QFile::remove(scratch_.path("held")); }

  /// As a shell starts a job. The system drops Ctrl+Z for a group that no shell could resume.
  void makeJob() {
    process_.setChildProcessModifier([] {
      setpgid(0, 0);
      static_cast<void>(std::signal(SIGTSTP, SIG_DFL));
    });
  }

  static bool waitFor(const std::function<bool()>& condition) {
    return QTest::qWaitFor(condition, 30'000);
  }
  [[nodiscard]] bool paused(pid_t id) const {
    return scratch_.read(QString("/proc/%1/status").arg(id)).contains("(stopped)");
  }

  QProcess process_;
  pid_t programId_ = 0;
  pid_t workerId_ = 0;
};

TEST_F(Signalled, ASignalThatCameIgnoredStaysIgnored) {
  process_.setChildProcessModifier([] {
    for (const int each : {SIGHUP, SIGINT, SIGTERM}) static_cast<void>(std::signal(each, SIG_IGN));
  });
  ASSERT_NO_FATAL_FAILURE(startSampling());
  for (const int each : {SIGHUP, SIGINT, SIGTERM}) kill(programId_, each);
  letGo();
  EXPECT_EQ(finish(process_).status, 0);
}

TEST_F(Signalled, APauseLongerThanTheTimeoutCostsNoCaseAndIsInNoSample) {
  succeed("run upload/buffer-write --device cpu --size 16 --iterations 1");  // Builds the kernels.
  ASSERT_NO_FATAL_FAILURE(startSampling("--timeout 2"));
  for (const pid_t id : {programId_, workerId_}) kill(id, SIGSTOP);
  letGo();
  QTest::qWait(2300);
  for (const pid_t id : {programId_, workerId_}) kill(id, SIGCONT);
  const Answer answer = finish(process_);
  EXPECT_EQ(answer.status, 0) << answer.out;

  EXPECT_EQ(parseCsv(succeed("export r.jsonl --csv -")).at(0).at("samples"), "20");
  for (const CsvRow& sample : parseCsv(succeed("export r.jsonl --samples-csv -")))
    EXPECT_LT(number(sample.at("wall_ms")), 2300);
  for (const QByteArray& line : scratch_.read("r.jsonl").split('\n'))
    EXPECT_LT(QJsonDocument::fromJson(line)["spent"].toDouble(), 2.3e9);
}

TEST_F(Signalled, CtrlZPausesTheWorkerTooEachTime) {
  makeJob();
  ASSERT_NO_FATAL_FAILURE(startSampling());
  for (int time = 0; time < 2; ++time) {
    kill(programId_, SIGTSTP);
    ASSERT_TRUE(waitFor([&] { return paused(programId_) && paused(workerId_); }));
    kill(programId_, SIGCONT);
    ASSERT_TRUE(waitFor([&] { return !paused(workerId_); }));
  }
  letGo();
  EXPECT_EQ(finish(process_).status, 0);
}

TEST_F(Signalled, AProgramKilledDuringAPauseLeavesNoWorker) {
  makeJob();
  extraEnvironment_.insert("TMPDIR", scratch_.path());
  ASSERT_NO_FATAL_FAILURE(startSampling());
  kill(programId_, SIGTSTP);
  ASSERT_TRUE(waitFor([&] { return paused(programId_) && paused(workerId_); }));
  process_.kill();
  EXPECT_TRUE(
      waitFor([&] { return scratch_.read(QString("/proc/%1/cmdline").arg(workerId_)).isEmpty(); }));
}

}  // namespace
}  // namespace clferry::test
