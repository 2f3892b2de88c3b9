#include <QBuffer>

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "core/storage/run_file.hpp"
#include "core/storage/run_writer.hpp"
#include "core/storage/save_file.hpp"
#include "tests/support/scratch.hpp"

namespace clferry {
namespace {

QByteArray wholeRun() {
  test::InventedRun run({test::inventedCase("upload/größe")});
  QBuffer buffer;
  buffer.open(QIODevice::WriteOnly);
  writeRun(buffer, run.steady(0, 2).finish().run());
  return buffer.data();
}

RC_GTEST_PROP(JoinedRuns, OpenWhereverTheFirstIsCutWithANoticeIfALineIsLost, (bool lineEnd)) {
  const test::Scratch scratch;
  const QByteArray whole = wholeRun();
  const qsizetype at = *rc::gen::resize(100, rc::gen::inRange(qsizetype{1}, whole.size()));
  const QByteArray cut = whole.first(at);
  const auto runs = readRuns(scratch.write("two.jsonl", cut + (lineEnd ? "\n" : "") + whole));

  RC_ASSERT(runs.size() == (at < whole.indexOf('\n') ? 1U : 2U));
  RC_ASSERT(runs.back().records()[0].rounds.size() == 10U);
  const bool lineLost = !cut.endsWith('\n') && whole[at] != '\n';
  RC_ASSERT(runs.front().problems().size() == (lineLost ? 1U : 0U));
}

TEST(JoinedRuns, DamageInsideARunIsStillRefused) {
  const test::Scratch scratch;
  const QByteArray whole = wholeRun();
  const QString path =
      scratch.write("two.jsonl", QByteArray(whole).insert(whole.indexOf('\n') + 1, "{\n") + whole);
  EXPECT_THAT(test::refusal([&] { readRuns(path); }), testing::HasSubstr("line 2 is damaged"));
}

TEST(JoinedRuns, NoSaveMixesIntoAFileThatARunIsWriting) {
  const test::Scratch scratch;
  const QString path = scratch.path("run.jsonl");
  const auto save = [&] { saveFile(path, [](QIODevice& out) { out.write(wholeRun()); }); };
  {
    const RunFileWriter writer(path);
    EXPECT_THAT(test::refusal(save), testing::HasSubstr("another clferry is writing it"));
  }
  EXPECT_EQ(test::refusal(save), "(accepted)");
}

}  // namespace
}  // namespace clferry
