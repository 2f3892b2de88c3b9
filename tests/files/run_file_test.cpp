#include "core/files/run_file.hpp"

#include <QBuffer>
#include <QStringEncoder>

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "core/files/save_file.hpp"
#include "tests/support/scratch.hpp"

namespace clferry {
namespace {

using test::refusal;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

test::InventedRun sampleRun() {
  test::InventedRun run({test::inventedCase("upload/größe"), test::inventedCase("upload/b")});
  return run.steady(0, 2).rounds(1, {1, 2}).end(1, Outcome::crashed, "it \"died\"\n").finish();
}

QByteArray textOf(const Run& run) {
  QBuffer buffer;
  buffer.open(QIODevice::WriteOnly);
  writeRun(buffer, run);
  return buffer.data();
}

Run openText(const QByteArray& text) {
  const test::Scratch scratch;
  return openRun(scratch.write("run.jsonl", text));
}

TEST(RunFile, OpensWithEverySample) {
  const auto saved = sampleRun();
  const auto run = openText(textOf(saved.run()));
  EXPECT_EQ(run.records()[0].samples, saved.run().records()[0].samples);
  EXPECT_EQ(textOf(run), textOf(saved.run()));
}

TEST(RunFile, OpensAfterWindowsOrAnEditorHasSavedIt) {
  const QByteArray clean = textOf(sampleRun().run());
  const QString text = QString::fromUtf8(clean);
  for (const QByteArray& saved : {
           QByteArray(clean).replace("\n", "\r\n"),
           QByteArray("\xef\xbb\xbf" + clean),
           QByteArray(
               QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(text)),
           QByteArray(clean).replace("\n", " \n\n"),
           clean.trimmed(),
       }) {
    EXPECT_EQ(textOf(openText(saved)), clean);
  }
}

RC_GTEST_PROP(RunFile, CutAnywhereAfterItsFirstLineOpensWithTheFinishedRounds, ()) {
  const QByteArray whole = textOf(sampleRun().run());
  const QByteArray cut =
      whole.first(*rc::gen::resize(100, rc::gen::inRange(whole.indexOf('\n'), whole.size())));
  const auto run = openText(cut);
  const auto rounds = std::ssize(run.records()[0].rounds) + std::ssize(run.records()[1].rounds);
  RC_ASSERT(rounds >= cut.first(cut.lastIndexOf('\n') + 1).count("round-finished"));
  RC_ASSERT(run.finished());
}

RC_GTEST_PROP(RunFile, AnyChangedDigitOpensOrIsRefusedButNeverCrashes, ()) {
  QByteArray text = textOf(sampleRun().run());
  for (int i = 0; i < 3; ++i) {
    const auto from = *rc::gen::resize(100, rc::gen::inRange<qsizetype>(0, text.size()));
    const auto* digit = std::find_if(text.cbegin() + from, text.cend(), isdigit);
    text.replace(digit - text.cbegin(), 1,
                 *rc::gen::element<const char*>("-1", "0", "9", "1e99", "null"));
  }
  const auto message = refusal([&] { resultsOf(openText(text)); });
  RC_ASSERT(message == "(accepted)" || message.starts_with("cannot read"));
}

TEST(RunFile, ABadFileGetsItsCause) {
  const QByteArray clean = textOf(sampleRun().run());
  const auto cause = [](const QByteArray& text) { return refusal([&] { openText(text); }); };
  EXPECT_THAT(cause(QByteArray(clean).replace("\"format\":2", "\"format\":99")),
              AllOf(HasSubstr("newer clferry"), HasSubstr("format 99")));
  EXPECT_THAT(cause("case_id,benchmark\n"), HasSubstr("not a clferry run"));
  EXPECT_THAT(cause(""), HasSubstr("empty"));
  EXPECT_THAT(cause(QByteArray(clean).replace("cold-sample", "cold")),
              HasSubstr("line 3 is damaged"));
  EXPECT_THAT(cause(clean + clean), HasSubstr("after the end of the run"));
}

TEST(RunFile, IsAppendedAsEventsArriveAndReplacesAnOlderFileOnlyWhenWhole) {
  const test::Scratch scratch;
  const auto saved = sampleRun();
  RunFileWriter writer(scratch.write("run.jsonl", "older"));
  for (const Event& event : saved.run().events().first(5)) writer.append(event);
  EXPECT_EQ(openRun(scratch.path("run.jsonl")).records()[0].rounds.size(), 1U);
  EXPECT_EQ(scratch.read("run.jsonl.previous"), "older");
  for (const Event& event : saved.run().events().subspan(5)) writer.append(event);
  EXPECT_THAT(scratch.names(), ElementsAre("run.jsonl"));
}

TEST(RunFile, AFullDiskLeavesTheOlderFileIntact) {
  const test::Scratch scratch;
  const QString path = scratch.write("run.jsonl", "older");
  const auto saved = sampleRun();
  std::vector<std::string> messages;
  {
    const test::FullDisk full(2500);
    messages.push_back(refusal([&] {
      RunFileWriter writer(path);
      for (const Event& event : saved.run().events()) writer.append(event);
    }));
    messages.push_back(
        refusal([&] { saveFile(path, [&](auto& out) { writeRun(out, saved.run()); }); }));
  }
  EXPECT_THAT(messages, testing::Each(AllOf(HasSubstr("cannot write"), HasSubstr("has room"))));
  EXPECT_EQ(scratch.read("run.jsonl"), "older");
  EXPECT_THAT(scratch.names(), ElementsAre("run.jsonl"));
}

}  // namespace
}  // namespace clferry
