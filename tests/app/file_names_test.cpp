// The words that commands take for files.

#include <QDir>
#include <QFile>
#include <QTest>

#include <sys/inotify.h>

#include "tests/app/program.hpp"

namespace clferry::test {
namespace {

using testing::HasSubstr;

using FileNames = Program;

TEST_F(FileNames, AnOptionIsNotTakenForAnotherOptionsFile) {
  for (const QString words :
       {"run -o", "run --csv", "run --input", "advise --code", "advise --input",
        "lesson sampling -o", "lesson sampling --html", "phantom --size 8 -o", "compare a b --csv",
        "export a --csv", "export a --samples-csv", "export a --html", "export a --png",
        "export a --svg", "export a --chart-csv"}) {
    const Answer answer = clferry(words + " --csv");
    EXPECT_EQ(answer.status, 2);
    EXPECT_THAT(answer.err, HasSubstr("write './--csv'")) << words.toStdString();
  }
  EXPECT_THAT(scratch_.names(), testing::IsEmpty());
  succeed("phantom --size 8 -o ./--dash.png");
}

TEST_F(FileNames, AdviceRefusesAnotherLanguagesEndingBeforeItLooksForADevice) {
  const OnlyDriver none;
  for (const QString name : {"r.js", "r.c", "r.RS"}) {
    const Answer answer = clferry("advise --code " + name);
    EXPECT_EQ(answer.status, 2);
    EXPECT_THAT(answer.err, HasSubstr("end the name with .hpp, .cpp or .py"));
  }
  for (const QString name : {"r.cpp", "r.cc", "r.C", "route"})
    EXPECT_EQ(clferry("advise --code " + name).status, 3);
}

TEST_F(FileNames, TheWindowOpensTheRunsUnderAFolder) {
  ASSERT_TRUE(QDir(scratch_.path()).mkpath("class/monday"));
  EXPECT_THAT(clferry("class").err, HasSubstr("holds no .jsonl file"));

  const QString run =
      scratch_.write("class/monday/a.jsonl", scratch_.read(CLFERRY_FIXTURES "/format-1.jsonl"));
  QFile reads;
  ASSERT_TRUE(reads.open(inotify_init1(IN_NONBLOCK), QIODevice::ReadOnly | QIODevice::Unbuffered,
                         QFileDevice::AutoCloseHandle));
  ASSERT_GE(inotify_add_watch(reads.handle(), run.toUtf8().constData(), IN_ACCESS), 0);
  extraEnvironment_.insert("QT_QPA_PLATFORM", "offscreen");
  QProcess window;
  start(window, "class");
  bool wasRead = false;
  EXPECT_TRUE(
      QTest::qWaitFor([&] { return wasRead = wasRead || !reads.read(4096).isEmpty(); }, 30'000));
  window.kill();
  finish(window);
}

}  // namespace
}  // namespace clferry::test
