// Expressions, arguments, descriptions and the race between configurations, with no device.

#include <random>

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "core/run/json.hpp"
#include "core/user_kernel/description/argument_values.hpp"
#include "core/user_kernel/description/geometry.hpp"
#include "core/user_kernel/description/signature.hpp"
#include "core/user_kernel/planning/configurations.hpp"
#include "core/user_kernel/reading/description_toml.hpp"
#include "core/user_kernel/report/tuning_text.hpp"
#include "tests/support/invented_run.hpp"

namespace clferry::user {
namespace {

using testing::HasSubstr;

TEST(Expressions, FollowCAndGiveCodeThatDoesTheSame) {
  const Names names = namesFor({100, 7}, {{}, {{"TILE", "16u"}, {"TYPE", "float"}}});
  const auto expect = [&](const char* text, Number number, const char* cpp, const char* python) {
    const Value value = evaluate(text, names);
    EXPECT_EQ(std::tuple(value.number, value.cpp, value.python), std::tuple(number, cpp, python));
  };
  expect("2 + 3 * -(TILE - 0x10 + 1) % 2", 1, "1", "1");
  expect("(1 - width) / 2", -49, "(1 - width) / 2", "int((1 - width) / 2)");
  expect("width - (height - 1) * 2.5e-1f", 98.5, "width - (height - 1) * 0.25",
         "width - (height - 1) * 0.25");
  expect("round_up(width, TILE) * min(height, 3)", 336,
         "roundUp(width, 16) * std::min<long long>(height, 3)",
         "round_up(width, 16) * min(height, 3)");
  for (const auto& [text, cause] :
       std::map<std::string, std::string>{{"1 +", "is missing"},
                                          {"(1", "')' is missing"},
                                          {"1 2", "left over"},
                                          {"TYPE", "has no value"},
                                          {"1.5 % 2", "whole numbers"},
                                          {"sqrt(1, 2)", "no function"},
                                          {"1e999", "not a number"},
                                          {std::string(1'000, '('), "too deeply"}}) {
    EXPECT_THAT(test::refusal([&, own = text] { evaluate(own, names); }), HasSubstr(cause));
  }
}

RC_GTEST_PROP(Arguments, AnyBytesOfAnyTypeAreSpeltSoThatTheyComeBack, ()) {
  const Element type{*rc::gen::elementOf(allOf<Scalar>()), *rc::gen::element(1U, 2U, 3U, 4U)};
  const auto numbers = *rc::gen::container<std::vector<std::uint8_t>>(
      type.bytes(), rc::gen::resize(100, rc::gen::arbitrary<std::uint8_t>()));
  const auto bytes = std::as_bytes(std::span(numbers));
  RC_ASSERT(
      std::ranges::equal(bytesOf({{.name{}, .type = type}, spellValue(type, bytes)}, {}), bytes));
}

TEST(Descriptions, AreWrittenAsTheyAreRead) {
  const std::string text = descriptionText(parseDescription(R"(source = "a \"b\".cl"
      options = '-D S="x"'
      tolerance = 1e-3
      define = { B = [1, "float"], A = 0.5 }
      buffer.in = { holds = "frame", image = "RGBA/UNORM_INT8" }
      buffer.out = { holds = "result", start = [1, "width"], expect = "data/out.bin" }
      launch = { kernel = "k", range = 10, local = "A", arguments = { v = [1, -2.5], in = "in" } })",
                                                            "/d/k.toml"),
                                           "/d/k.toml", "Remark");
  EXPECT_EQ(descriptionText(parseDescription(text, "/d/k.toml"), "/d/k.toml", "Remark"), text);
  EXPECT_THAT(text, testing::AllOf(HasSubstr("B = [1, \"float\"]\nA = [0.5]"),
                                   HasSubstr("v = \"1, -2.5\""), HasSubstr("\"data/out.bin\"")));
}

TEST(BuildLogs, GiveTheirLinesInEachDriversForm) {
  const auto found = diagnosticsIn(
      "error: my file.cl:3:5 <Spelling=x:1:1>: no 'a'\nk.cl:10:1: warning: unused\n  int a;\n"
      "k.cl:11:2: note: here\n<kernel>:4:7: fatal error: no file\n");
  ASSERT_EQ(found.size(), 3U);
  EXPECT_EQ(describe(found[0]), "my file.cl:3:5: no 'a'");
  EXPECT_FALSE(found[1].error);
  EXPECT_EQ(found[2].line, 4U);
  EXPECT_EQ(withMarkedLines("<kernel>:3:1: error: a\n<kernel>:6:2: error: b",
                            "#line 1 \"k.cl\"\n#line 1 \"p.h\"\na\n#line 2 \"k.cl\"\n\nb"),
            "p.h:1:1: error: a\nk.cl:3:2: error: b\n");
}

RC_GTEST_PROP(Configurations, TheUsualGroupsDivideTheRangeAndFitTheDevice, ()) {
  const Size frame{*rc::gen::inRange(1U, 5000U), *rc::gen::inRange(1U, 5000U)};
  DeviceInfo device = test::inventedDevice();
  device.maxWorkGroup = *rc::gen::element(1U, 256U, 1024U);
  device.maxWorkItems = {device.maxWorkGroup, device.maxWorkGroup};
  KernelFile file;
  file.description.launches = {{"k", {"width", "height"}}};
  const std::vector all = configurationsOf(file, frame, device);
  RC_ASSERT(all.front().local.empty());
  for (const Configuration& each : std::span(all).subspan(1)) {
    RC_ASSERT(frame.width % each.local.at(0) + frame.height % each.local.at(1) == 0U);
    RC_ASSERT(each.local[0] * each.local[1] <= device.maxWorkGroup);
  }
}

TEST(Baseline, ADisagreementIsAFieldThatOldFilesGetFromTheirReason) {
  const auto reread = [](const std::string& reason, bool againstBaseline) {
    const CaseFinished end{0, Outcome::wrongData, reason, {}, againstBaseline};
    return std::get<CaseFinished>(decodeEvent(encode(end))).againstBaseline;
  };
  EXPECT_TRUE(reread("in any words", true));
  EXPECT_FALSE(reread("'out' differs from the frame in 1 of its 4 pixels", false));
  EXPECT_TRUE(reread("'out' differs from the baseline's result in 1 of its 4 pixels", false));
}

/// Runs the schedule on configurations with these times. A round is `unlucky` times as slow in a
/// third of cases.
Tuning raceOf(const std::vector<double>& times, double unlucky, unsigned seed) {
  Plan plan{test::inventedDevice(), {}, {{8, 8}}, {}, Description{"k", ""}};
  for (std::size_t i = 0; i < times.size(); ++i)
    plan.cases.push_back({{"kernel/k", std::to_string(i), ""},
                          {plan.pictured},
                          Role::chosen,
                          Configuration{{i + 1}}});
  const auto run = std::make_shared<clferry::Run>(RunStarted{{}, {}, {}, plan});
  std::mt19937 random(seed);
  for (auto histories = run->histories(); const auto order = nextRound({}, histories);
       histories = run->histories()) {
    const std::size_t index = order->caseIndex;
    const auto rule = stopRule({}, histories[index].rounds);
    if (rule || isOutpaced(histories[index], histories)) {
      run->apply(CaseFinished{index, Outcome::ok, {}, rule.value_or(StopRule::outpaced)});
      continue;
    }
    const double noise =
        (random() % 3 == 0 ? unlucky : 1) * (1 + static_cast<double>(random() % 100) / 5000);
    Samples samples;
    samples.append(Sample{std::chrono::round<Nanos>(Millis(times[index] * noise))});
    run->apply(RoundStarted{index});
    run->apply(WarmSamples{index, samples});
    run->apply(
        RoundFinished{.caseIndex = index, .spent = std::chrono::milliseconds(80), .clockProblem{}});
  }
  run->apply(RunFinished{});
  return Tuning(run);
}

TEST(Race, GivesSlowConfigurationsFewRoundsAndKeepsTheBestOnANoisyMachine) {
  std::vector<double> times(30);
  std::ranges::generate(times, [time = 4.0]() mutable { return time -= 0.1; });
  const Tuning quiet = raceOf(times, 1, 1);
  EXPECT_EQ(quiet.winner, 29U);
  EXPECT_EQ(quiet.at(5).rounds, 2U);
  EXPECT_GE(quiet.at(0).rounds, 6U) << "the baseline is measured in full";
  EXPECT_FALSE(quiet.at(29).rank.value().tied);
  EXPECT_THAT(verdictOf(quiet),
              testing::ContainsRegex("“29” is the fastest.*3\\.[89]. times as fast"));
  int near = 0;
  for (unsigned seed = 0; seed < 20; ++seed) near += raceOf(times, 2, seed).winner >= 28U ? 1 : 0;
  EXPECT_GE(near, 18);
}

}  // namespace
}  // namespace clferry::user
