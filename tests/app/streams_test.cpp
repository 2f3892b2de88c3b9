// No file depends on standard output or standard error.

#include <array>
#include <functional>

#include <fcntl.h>
#include <unistd.h>

#include "tests/app/program.hpp"

namespace clferry::test {
namespace {

void closePipe(int stream) {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) _exit(99);
  close(ends[0]);
  dup2(ends[1], stream);
}

class Streams : public Program {
 protected:
  void SetUp() override {
    const QByteArray whole = scratch_.read(CLFERRY_FIXTURES "/format-1.jsonl");
    scratch_.write("r.jsonl", whole);
    scratch_.write("notice.jsonl", whole.chopped(5) + whole);
  }

  /// Expects the command to write the file `made`.
  [[nodiscard]] Answer makeWith(const std::function<void()>& spoil, const QString& command) const {
    scratch_.write("made", "");
    QProcess process;
    process.setChildProcessModifier(spoil);
    start(process, command);
    Answer answer = finish(process);
    EXPECT_GT(scratch_.read("made").size(), 100) << command.toStdString();
    return answer;
  }
};

TEST_F(Streams, AClosedPipeEndsQuietlyAndCostsNoFile) {
  for (const char* command :
       {"export r.jsonl --csv - --samples-csv made",
        "export r.jsonl --csv /dev/stdout --samples-csv made", "compare r.jsonl r.jsonl --csv made",
        "run copy/memcpy --size 16 --iterations 3 --csv made",
        "run copy/memcpy --size 16 --iterations 3 -o /dev/stdout --csv made",
        "lesson sampling --recorded --html made",
        ("advise --size 16 --direction down --allocation given --object reused --frames same "
         "--code made")}) {
    const Answer answer = makeWith([] { closePipe(STDOUT_FILENO); }, command);
    EXPECT_EQ(answer.status, 0) << command;
    EXPECT_EQ(answer.err, "") << command;
  }
}

TEST_F(Streams, NorDoesAClosedStandardErrorOrAStreamThatCameClosed) {
  const auto closeAll = [] {
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) close(stream);
  };
  EXPECT_EQ(makeWith([] { closePipe(STDERR_FILENO); }, "export notice.jsonl --csv made").status, 0);
  EXPECT_EQ(makeWith(closeAll, "run copy/memcpy --size 16 --iterations 3 -o made").status, 0);
  succeed("export made");
}

TEST_F(Streams, AFullDiskBehindStandardOutputIsReportedAfterTheFilesAreWritten) {
  const auto fill = [] { dup2(open("/dev/full", O_WRONLY), STDOUT_FILENO); };  // NOLINT(*-vararg)
  const Answer answer = makeWith(fill, "export r.jsonl --csv - --samples-csv made");
  EXPECT_EQ(answer.status, 2);
  EXPECT_THAT(answer.err, testing::HasSubstr("cannot write 'standard output'"));
}

}  // namespace
}  // namespace clferry::test
