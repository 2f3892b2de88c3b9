#include <gmock/gmock.h>

#include "core/analysis/findings/digest.hpp"
#include "core/analysis/findings/finding_rules.hpp"
#include "tests/support/invented_run.hpp"

namespace clferry {
namespace {

using test::inventedCase;
using test::InventedRun;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

std::vector<std::string> sentencesOf(const InventedRun& invented) {
  std::vector<std::string> sentences;
  for (const Finding& finding : rankedFindings(invented.results(), invented.run().plan().device))
    sentences.push_back(finding.text);
  return sentences;
}

InventedRun writeAndPinned() {
  return InventedRun({inventedCase("upload/buffer-write"), inventedCase("upload/buffer-pinned")});
}

TEST(RankedFindings, FollowTheFiguresEitherWay) {
  EXPECT_THAT(
      sentencesOf(writeAndPinned().steady(0, 6.3).steady(1, 1)),
      ElementsAre(StartsWith("Pinned memory is 6.3 times as fast as ordinary memory here")));
  EXPECT_THAT(sentencesOf(writeAndPinned().steady(0, 1).steady(1, 2)),
              ElementsAre(StartsWith("Pinned memory is 2.0 times as slow as")));
  EXPECT_THAT(sentencesOf(writeAndPinned().steady(0, 1).steady(1, 1.02)),
              ElementsAre(StartsWith("Pinned memory is within 15% of")));
}

TEST(RankedFindings, GiveTheNaiveTransposesCauseInTheWordsOfAKernelsExplanation) {
  DeviceInfo cpu = test::inventedDevice();
  cpu.type = DeviceType::cpu;
  InventedRun run({inventedCase("transpose/naive", Path::onDevice),
                   inventedCase("transpose/tuned", Path::onDevice)},
                  cpu);
  const Finding finding = rankedFindings(run.steady(0, 11).steady(1, 1).results(), cpu).at(0);
  EXPECT_THAT(finding.text, StartsWith("The tuned transpose is 11 times as fast as the naive one"));
  EXPECT_THAT(finding.cause, HasSubstr("writes a column: each access lies 3.91 KiB from the last"));
}

TEST(Digest, ExplainsTheLossOfTheRouteThatItsSentenceNamesAndOfTheSlowest) {
  InventedRun run({inventedCase("upload/a"), inventedCase("upload/b"), inventedCase("upload/c"),
                   inventedCase("upload/d"), inventedCase("upload/inside", Path::onDevice)});
  run.steady(0, 1).steady(1, 2).steady(2, 4).steady(3, 8).steady(4, 0.1);
  const Finding card = digestOf(run.results(), run.run().plan().device).back();
  EXPECT_THAT(card.text, HasSubstr("as fast as “b”"));
  EXPECT_THAT(card.cause,
              testing::MatchesRegex("“b” loses most in the phase “Transfer”[^“]*“d” loses.*"));
}

TEST(RankedFindings, SayOnlyThatItWasNoisyOrNothingWhenTheDataShowsNoMore) {
  EXPECT_THAT(sentencesOf(writeAndPinned().rounds(0, {1, 6, 2, 9}).rounds(1, {1, 3, 0.5, 4})),
              ElementsAre(StartsWith("The machine was too noisy to tell")));
  EXPECT_THAT(sentencesOf(writeAndPinned().rounds(0, {9}).rounds(1, {1})), IsEmpty());
}

TEST(RankedFindings, PutFailuresFirstThenTheLargestEffectAndNameTheirRows) {
  InventedRun run({inventedCase("upload/buffer-write"), inventedCase("upload/buffer-pinned"),
                   inventedCase("upload/image-write"), inventedCase("upload/buffer-staged")});
  run.steady(0, 2).steady(1, 1).steady(2, 10).end(3, Outcome::crashed, "it died");
  EXPECT_THAT(sentencesOf(run), ElementsAre(HasSubstr("crashed: it died"),
                                            StartsWith("An image can be 5.0 times as slow"),
                                            StartsWith("Pinned memory is 2.0")));
  const auto findings = rankedFindings(run.results(), run.run().plan().device);
  EXPECT_THAT(findings.at(0).cases, ElementsAre(3));
  EXPECT_THAT(findings.at(1).cases, ElementsAre(2, 0));
}

TEST(RankedFindings, NameThePairThatTheyRestOnAndDoNotGeneraliseFromIt) {
  InventedRun run({inventedCase("upload/buffer-write"), inventedCase("upload/buffer-pinned"),
                   inventedCase("upload/image-write"), inventedCase("upload/image-pinned")});
  EXPECT_THAT(sentencesOf(run.steady(0, 1).steady(1, 1).steady(2, 1).steady(3, 2)),
              testing::Contains("Pinned memory is 2.0 times as slow as ordinary memory in one of 2 "
                                "pairs: “image-pinned” takes 2.00 ms against 1.00 ms for "
                                "“image-write”, at 1000×1000 f32."));
}

TEST(RankedFindings, HoldEachImageKernelAgainstItsTwinOnABuffer) {
  for (const auto& [image, buffer] : {std::pair{"transpose/image", "transpose/naive"},
                                      {"convolve/image", "convolve/direct"},
                                      {"convolve/image-via-transpose", "convolve/via-transpose"}}) {
    EXPECT_THAT(
        sentencesOf(
            InventedRun({inventedCase(image), inventedCase(buffer)}).steady(0, 3).steady(1, 1)),
        ElementsAre(StartsWith("An image can be 3.0 times as slow as a buffer")));
  }
}

TEST(RankedFindings, HoldCudaAgainstItsOpenClTwin) {
  Case cuda = inventedCase("transpose/cuda");
  cuda.benchmark.baseline = "transpose/tuned";
  const auto withCudaAt = [&](double ms) {
    return sentencesOf(
        InventedRun({cuda, inventedCase("transpose/tuned")}).steady(0, ms).steady(1, 1));
  };
  EXPECT_THAT(withCudaAt(0.5), ElementsAre(StartsWith("CUDA is 2.0 times as fast as OpenCL")));
  EXPECT_THAT(withCudaAt(1), ElementsAre(StartsWith("CUDA is within")));
}

TEST(RankedFindings, TellWhenAnOffsetLosesZeroCopy) {
  Case aligned = inventedCase("upload/buffer-use-host-ptr");
  aligned.benchmark.mayShareMemory = true;
  Case shifted = aligned;
  shifted.settings.set(setting::hostOffset, 4);
  const auto with = [&](double shiftedHandover) {
    return sentencesOf(InventedRun({inventedCase("upload/buffer-write"), aligned, shifted})
                           .steady(0, 2, 1.5)
                           .steady(1, 0.5, 0.01)
                           .steady(2, 2, shiftedHandover));
  };
  EXPECT_THAT(with(1.5), ElementsAre(StartsWith("An offset of 4 bytes loses zero copy, and makes "
                                                "“buffer-use-host-ptr” 4.0 times as slow"),
                                     HasSubstr("it is zero copy")));
  EXPECT_THAT(with(0.01).at(0), StartsWith("An offset of 4 bytes makes"));
}

TEST(RankedFindings, TellWhenOneCoreDidAllTheWork) {
  DeviceInfo cpu = test::inventedDevice();
  cpu.type = DeviceType::cpu;
  cpu.computeUnits = 8;
  Results results = InventedRun({inventedCase("copy/rows", Path::onDevice),
                                 inventedCase("copy/tuned", Path::onDevice)})
                        .steady(0, 9)
                        .steady(1, 2)
                        .results();
  const auto with = [&](double cores, const DeviceInfo& device) {
    for (Result& result : results.cases) {
      const double own = result.caseIndex == 0 ? cores : 7.5;
      const Estimate& wall = result.wall.value().timing.estimate;
      result.cpu = {{wall.median * own, wall.uncertainty}, own};
    }
    return rankedFindings(results, device);
  };
  EXPECT_EQ(with(1.02, cpu).at(0).text,
            "One core did all the work of “rows”, while “tuned” kept 7.5 of the 8 cores busy.");
  EXPECT_THAT(with(3, cpu), IsEmpty());
  EXPECT_THAT(with(1.02, test::inventedDevice()), IsEmpty());
}

}  // namespace
}  // namespace clferry
