#include "core/analysis/findings/headline.hpp"

#include <gmock/gmock.h>

#include "core/analysis/charts/chart_data.hpp"
#include "core/analysis/results/result_text.hpp"
#include "tests/support/invented_run.hpp"

namespace clferry::test {
namespace {

Case uploadTo(Memory memory, const std::string& how, std::optional<HostFlag> flag = {}) {
  const std::string start = "upload/" + std::string(name(memory)) + "-";
  Case spec = inventedCase(start + how);
  spec.benchmark.memory = memory;
  spec.benchmark.baseline = start + "write";
  spec.benchmark.flag = flag;
  return spec;
}

/// The plain writes take 2 ms.
Results withOneFlag(double buffer, double image, const Case& other) {
  InventedRun run({other, uploadTo(Memory::buffer, "write"), uploadTo(Memory::image, "write"),
                   uploadTo(Memory::buffer, "use", HostFlag::useHostPtr),
                   uploadTo(Memory::image, "use", HostFlag::useHostPtr)});
  return run.steady(0, 0.1).steady(1, 2).steady(2, 2).steady(3, buffer).steady(4, image).results();
}

TEST(Headline, SaysWhatAFlagDoesForEachKindOfMemory) {
  const auto headline = [](double buffer, double image) {
    const Results results = withOneFlag(buffer, image, inventedCase("tutorial/first"));
    return headlineAbout(defaultChoice(results), results, Asked::fastest);
  };
  EXPECT_EQ(
      headline(1, 0.5),
      "Against a plain write, USE_HOST_PTR is 2.0× faster for buffers and 4.0× faster for images.");
  EXPECT_EQ(headline(2, 2), "Against a plain write, USE_HOST_PTR is as fast.");
  EXPECT_EQ(headline(0.5, 6),
            "Against a plain write, USE_HOST_PTR is 4.0× faster for buffers but 3.0× slower for "
            "images.");
}

TEST(Headline, AmongOtherRoutesIsAboutFlagsOnlyIfThatWasAsked) {
  const Results results = withOneFlag(1, 1, uploadTo(Memory::buffer, "pinned"));
  EXPECT_THAT(headlineAbout(0, results, Asked::fastest), testing::StartsWith("“buffer-pinned” is"));
  EXPECT_THAT(headlineAbout(0, results, Asked::flags), testing::EndsWith("is 2.0× faster."));
}

TEST(Comparison, ExplainsNamesThatLookAlike) {
  std::vector cases{inventedCase("tutorial/a"), inventedCase("upload/a")};
  const auto note = [&](const std::string& label) {
    cases[0].benchmark.label = "Write image";
    cases[1].benchmark.label = label;
    InventedRun run(cases);
    run.steady(0, 1).steady(1, 2);
    return chartOf(ChartKind::comparison, run.run(), run.results(), 0).note;
  };
  EXPECT_THAT(note("Image: write"),
              testing::HasSubstr("“Image: write”: the upload, then a kernel"));
  EXPECT_EQ(note("Image: map"), "");
}

TEST(Comparison, HasEveryBarUnlessItSaysOtherwise) {
  for (const std::size_t count : {40U, 130U}) {
    std::vector<Case> cases;
    cases.reserve(count);
    for (std::size_t i = 0; i < count; ++i)
      cases.push_back(inventedCase((i % 2 == 0 ? "upload/" : "copy/") + std::to_string(i)));
    const InventedRun run(cases);
    const ChartData chart = chartOf(ChartKind::comparison, run.run(), run.results(), 0);
    EXPECT_EQ(std::get<Bars>(chart.content).size(), count == 40 ? 40U : 65U);
    EXPECT_EQ(chart.note.empty(), count == 40);
  }
}

TEST(Notes, NameNoPartThatExceedsItsWhole) {
  Result result = InventedRun({inventedCase("upload/a")}).steady(0, 34.4).results().cases.at(0);
  result.residentUse = Millis(30);
  EXPECT_EQ(noteOf(result), "30.0 ms of it is reading");
  result.residentUse = Millis(42);
  EXPECT_EQ(noteOf(result), "");
}

}  // namespace
}  // namespace clferry::test
