#include "core/storage/run_file.hpp"

#include <QBuffer>
#include <QRegularExpression>
#include <QStringEncoder>

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "core/analysis/changes/change_text.hpp"
#include "core/analysis/charts/chart_overlay.hpp"
#include "core/analysis/findings/findings.hpp"
#include "core/analysis/results/result_text.hpp"
#include "core/base/limits.hpp"
#include "core/storage/csv/csv_tables.hpp"
#include "core/storage/run_writer.hpp"
#include "core/storage/save_file.hpp"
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
           QByteArray(QStringEncoder(QStringEncoder::Utf16BE, QStringEncoder::Flag::WriteBom)(
               QString(text).replace("\n", "\r\n"))),
           QByteArray("\n" + clean + "\n\n"),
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

/// All that the window and the commands make of runs.
void useInEveryWay(NamedRuns runs) {
  QBuffer out;
  out.open(QIODevice::WriteOnly);
  writeResultsCsv(out, runs);
  writeSamplesCsv(out, runs);
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const Changes changes = changesOf(runs.front(), runs[i]);
    writeChangesCsv(out, {&changes, 1});
    std::string text = summaryOf(changes) + caveatsOf(changes).back() + statusOf(*runs[i].run);
    for (const Result& result : runs[i].results.cases) {
      text += findingAbout(result.caseIndex, runs[i].results) +
              detailsOf(result, runs[i].results).back().value;
      for (const ChartKind kind : allOf<ChartKind>())
        writeChartCsv(out, chartOf(kind, runs, {i, result.caseIndex, 0}));
    }
    out.write(text.c_str());
  }
}

/// Changes a number, or drops, doubles or moves a line, or overwrites a byte.
void damage(QByteArrayList& lines, std::mt19937_64& random) {
  const auto below = [&](qsizetype count) {
    return static_cast<qsizetype>(random() % static_cast<std::uint64_t>(count));
  };
  const qsizetype at = random() % 4 == 0 ? 0 : below(lines.size());
  const QStringList values{"-1",   "0",    "1",  "4294967296", "9223372036854775807",
                           "1e99", "null", "[]", "\"\""};
  QString line = lines[at];
  const auto number = QRegularExpression("[0-9][0-9.]*").match(line, below(line.size() + 1));
  switch (random() % 12) {
    case 0: lines.removeAt(at); break;
    case 1: lines.insert(at, lines[at]); break;
    case 2: lines.move(at, below(lines.size())); break;
    case 3:
      lines[at].replace(below(lines[at].size() + 1), 1, QByteArray(1, static_cast<char>(random())));
      break;
    default:
      lines[at] = line.replace(number.capturedStart(), number.capturedLength(),
                               values[below(values.size())])
                      .toUtf8();
  }
}

TEST(RunFile, ADamagedFileOpensOrIsRefusedWithItsLineButNeverCrashes) {
  const test::Scratch scratch;
  auto random = test::seeded(1974);
  std::map<bool, int> opened;
  for (const char* fixture :
       {CLFERRY_FIXTURES "/format-1.jsonl", CLFERRY_FIXTURES "/format-2.jsonl"}) {
    const QByteArrayList clean = scratch.read(fixture).split('\n');
    for (int attempt = 0; attempt < 150; ++attempt) {
      QByteArrayList lines = clean;
      for (int i = 0; i <= attempt % 3; ++i) damage(lines, random);
      const QString path = scratch.write("run.jsonl", lines.join('\n'));
      const auto message = refusal([&] { useInEveryWay(openRuns(path)); });
      ASSERT_THAT(message, testing::AnyOf("(accepted)", testing::StartsWith("cannot read")))
          << attempt;
      ++opened[message == "(accepted)"];
    }
  }
  EXPECT_GT(std::min(opened[true], opened[false]), 30);
}

TEST(RunFile, JoinedFilesOpenAsSeveralRunsEvenIfTheFirstWasCutShort) {
  const test::Scratch scratch;
  const QByteArray clean = textOf(sampleRun().run());
  const QString path = scratch.write(
      "two.jsonl", clean.first(clean.lastIndexOf('\n', clean.size() / 2) + 1) + clean);
  const auto runs = readRuns(path);
  ASSERT_EQ(runs.size(), 2U);
  EXPECT_TRUE(runs[0].stopped());
  EXPECT_EQ(textOf(runs[1]), clean);
  EXPECT_THAT(refusal([&] { openRun(path); }), HasSubstr("holds 2 runs"));
}

TEST(RunFile, PastTheLimitItIsRefusedUnreadAndAVastLineIsNotReadToItsEnd) {
  const test::Scratch scratch;
  const QString path = scratch.write("vast.jsonl", "{");
  ASSERT_TRUE(QFile::resize(path, limits::runFileBytes + 1));
  EXPECT_THAT(refusal([&] { openRun(path); }), HasSubstr("over the limit of 4 GiB"));
  ASSERT_TRUE(QFile::resize(path, limits::runFileBytes));
  EXPECT_THAT(refusal([&] { openRun(path); }), HasSubstr("not a clferry run"));
}

TEST(RunFile, ABadFileGetsItsCause) {
  const QByteArray clean = textOf(sampleRun().run());
  const auto cause = [](const QByteArray& text) { return refusal([&] { openText(text); }); };
  EXPECT_THAT(cause(QByteArray(clean).replace("\"format\":3", "\"format\":99")),
              AllOf(HasSubstr("newer clferry"), HasSubstr("format 99")));
  EXPECT_THAT(cause("case_id,benchmark\n"), HasSubstr("not a clferry run"));
  EXPECT_THAT(cause(QByteArray(clean).replace('\n', '\r')), HasSubstr("lone CR"));
  EXPECT_THAT(cause(""), HasSubstr("empty"));
  EXPECT_THAT(cause(QByteArray(clean).replace("cold-sample", "cold")),
              HasSubstr("line 3 is damaged"));
  EXPECT_THAT(cause(clean + clean.sliced(clean.indexOf('\n'))),
              HasSubstr("after the end of the run"));
}

TEST(RunFile, IsAppendedAsEventsArriveAndReplacesAnOlderFileOnlyWhenWhole) {
  const test::Scratch scratch;
  const auto saved = sampleRun();
  const auto events = saved.run().events();
  {
    RunFileWriter writer(scratch.write("run.jsonl", "older"));
    for (const Event& event : std::span(events).first(5)) writer.append(event);
    EXPECT_EQ(openRun(scratch.path("run.jsonl")).records()[0].rounds.size(), 1U);
    EXPECT_EQ(scratch.read("run.jsonl.previous"), "older");
    for (const Event& event : std::span(events).subspan(5)) writer.append(event);
  }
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
