// The lessons' files, and their claims against invented results. The catalog is the real worker's.

#include <QStringEncoder>

#include <gmock/gmock.h>

#include "core/devices/device_scan.hpp"
#include "core/lessons/lesson_file.hpp"
#include "tests/support/scratch.hpp"

namespace clferry {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

const Catalog& realCatalog() {
  static const Catalog catalog =
      DeviceScan(CLFERRY_WORKER, DeviceScan::Scope::benchmarks).wait().catalog;
  return catalog;
}

struct Invented {
  double ms = 1;
  double cores = 1;
  double drift = 1;    ///< The later rounds' time over the earlier ones'.
  double columns = 1;  ///< The column pass's time over the row pass's.
  Outcome outcome = Outcome::ok;
};

/// By the lesson's names for its cases. The others take 1 ms.
using World = std::map<std::string, Invented>;

/// `noise` is the factor by which a round may be off, either way.
JudgedRun runIn(const Lesson& lesson, World world, DeviceType type, double noise,
                std::size_t devices = 2) {
  DeviceInfo device = test::inventedDevice();
  device.type = type;
  device.computeUnits = 8;
  device.cuda = type == DeviceType::gpu;
  const Plan plan = planFor(lesson, {}, realCatalog(), {{}, std::vector(devices, device), {}},
                            device, Bytes{64} << 30);
  const auto run = std::make_shared<clferry::Run>(RunStarted{{}, {}, {}, plan});
  for (const auto& [caseName, index] : findCases(lesson, {}, plan)) {
    const Invented own = world[caseName];
    for (int round = 0; round < 10 && own.outcome == Outcome::ok; ++round) {
      const double ms = own.ms * (round < 5 ? 1 : own.drift) * std::pow(noise, round % 5 / 2.0 - 1);
      Sample sample{std::chrono::round<Nanos>(Millis(ms))};
      sample.phases[{"row-pass"}] = std::chrono::round<Nanos>(sample.wall / (1 + own.columns));
      sample.phases[{"column-pass"}] = sample.wall - sample.phases[{"row-pass"}];
      if (plan.cases[index].benchmark.phases.empty()) sample.phases.clear();
      Samples samples;
      samples.append(sample);
      run->apply(RoundStarted{index});
      run->apply(WarmSamples{index, samples});
      run->apply(RoundFinished{.caseIndex = index, .clockProblem = {}, .cores = own.cores});
    }
    run->apply(CaseFinished{index, own.outcome, "invented"});
  }
  return {lesson, Origin::live, run};
}

struct Worlds {
  std::string lesson;
  World believed;  ///< Every claim holds.
  World reversed;  ///< None does.
};

const std::vector<Worlds>& worlds() {
  constexpr Invented refused{.outcome = Outcome::unsupported};
  static const std::vector<Worlds> all{
      {"six-ways",
       {{"to-image", {0.1}},
        {"write-image", {1.1}},
        {"new-image", {1.2}},
        {"new-grid", {3}},
        {"clone-grid", {4}}},
       {{"to-image", {9}},
        {"write-buffer", {.ms = 4, .drift = 1.5}},
        {"write-image", {0.5}},
        {"new-image", {0.2}},
        {"new-grid", {0.1}}}},
      {"host-pointer-flags",
       {{"copied", {6}},
        {"copied-shared", {12}},
        {"read-copied", {3}},
        {"allocated", {0.5}},
        {"opencl-transpose", {2.2}},
        {"opencl-sample", {2.9}}},
       {{"copied", {0.9}}, {"copied-shared", {0.9}}, {"allocated", {2}}}},
      {"cpu-copy",
       {{"original", refused}, {"many-groups", {0.3}}, {"tuned", {.ms = 0.4, .cores = 7}}},
       {{"one-group", {.cores = 6}}, {"loop", {2}}, {"tuned", {3}}}},
      {"one-path",
       {{"image-rows", refused},
        {"image-patch", {0.7}},
        {"image-columns", {0.2}},
        {"textbook", {4}},
        {"readback", {2}}},
       {{"image-patch", {1.3}},
        {"image-columns", {9}},
        {"textbook", {1.2}},
        {"pixel-buffer", {2}}}},
      {"transpose",
       {{"direct", {.ms = 5, .columns = 4}}, {"turned", {3}}, {"image-turned-new", {2}}},
       {{"turned", {2}}, {"image", {.columns = 2}}, {"tuned", {1.5}}}},
      {"sampling", {{"by-sampler", {0.5}}}, {{"plain-image", {0.5}}, {"by-sampler", {3}}}},
      {"pinned-and-overlap",
       {{"ordinary", {6}}, {"serial", {2}}},
       {{"ordinary", {1.5}}, {"small", {4}}}},
      {"your-transpose", {{"naive", {3}}}, {{"yours", {3}}}}};
  return all;
}

TEST(Lessons, EachVerdictReversesWithTheResultsAndNoiseLeavesItOpen) {
  ASSERT_EQ(std::ssize(worlds()), builtInLessons().size());
  for (const auto& [lessonName, believed, reversed] : worlds()) {
    const Lesson lesson = openLesson(findLesson(QString::fromStdString(lessonName)));
    for (std::size_t i = 0; i < lesson.claims.size(); ++i) {
      const Claim& claim = lesson.claims[i];
      SCOPED_TRACE(lessonName + ": " + claim.says);
      const DeviceType type =
          std::ranges::count(claim.needs, Need::cpu) > 0 ? DeviceType::cpu : DeviceType::gpu;
      const auto ruling = [&](const World& world, double noise) {
        return name(runIn(lesson, world, type, noise).judgements[i].ruling);
      };
      if (lesson.kernel && std::holds_alternative<OutcomeTest>(claim.tests[0])) {
        EXPECT_EQ(ruling(believed, 1.001), "holds");
        EXPECT_EQ(ruling({{"yours", {.outcome = Outcome::wrongData}}}, 1.001), "does not hold");
        continue;
      }
      EXPECT_EQ(ruling(reversed, 1.001), "does not hold");
      if (const auto* outcome = std::get_if<OutcomeTest>(claim.tests.data())) {
        EXPECT_EQ(ruling({{outcome->caseName, {.outcome = outcome->outcome}}}, 1.001), "holds");
        EXPECT_EQ(ruling({{outcome->caseName, {.outcome = Outcome::crashed}}}, 1.001),
                  "not testable here");
        continue;
      }
      EXPECT_EQ(ruling(believed, 1.001), "holds");
      EXPECT_EQ(ruling(believed, 200), "inconclusive");
      EXPECT_EQ(ruling(reversed, 200), "inconclusive");
    }
  }
}

TEST(Lessons, AVerdictGivesItsFiguresOrWhatIsMissing) {
  const Lesson six = openLesson(findLesson("six-ways"));
  EXPECT_THAT(
      runIn(six, {{"to-image", {2}}, {"write-image", {3}}, {"new-image", {3}}}, DeviceType::cpu, 1)
          .judgements[0]
          .evidence,
      ElementsAre(AllOf(HasSubstr("(2.00 ms) is 2.0× slower than"), HasSubstr("Write buffer"))));
  const Judgement failed =
      runIn(six, {{"to-image", {.outcome = Outcome::wrongData}}}, DeviceType::cpu, 1).judgements[0];
  EXPECT_EQ(failed.ruling, Ruling::notTestable);
  EXPECT_THAT(failed.evidence, ElementsAre(HasSubstr("is wrong-data: invented")));
  EXPECT_THAT(
      runIn(openLesson(findLesson("one-path")), {}, DeviceType::cpu, 1).judgements[1].evidence,
      ElementsAre("it is about a GPU"));
  EXPECT_THAT(runIn(openLesson(findLesson("host-pointer-flags")), {}, DeviceType::gpu, 1, 1)
                  .judgements[3]
                  .evidence,
              ElementsAre("the platform has only one device"));
}

TEST(Lessons, WithoutCudaItsClaimIsNotTestableAndItsCasesAreNotRun) {
  const Lesson lesson = openLesson(findLesson("host-pointer-flags"));
  const JudgedRun onCpu = runIn(lesson, {}, DeviceType::cpu, 1);
  EXPECT_EQ(onCpu.judgements.back().ruling, Ruling::notTestable);
  EXPECT_THAT(onCpu.judgements.back().evidence, ElementsAre(HasSubstr("CUDA's driver")));
  EXPECT_EQ(onCpu.cases.size() + 4, runIn(lesson, {}, DeviceType::gpu, 1).cases.size());
}

TEST(Lessons, ThePredictionIsScoredOnTheFirstRunWhichLaterOnesLeaveAlone) {
  Worksheet sheet = openWorksheet(findLesson("sampling"));
  sheet.predictions = {Ruling::holds, Ruling::holds};
  for (const double sampler : {3.0, 0.5, 0.25})
    sheet.add(runIn(sheet.lesson, {{"by-sampler", {sampler}}}, DeviceType::cpu, 1));
  EXPECT_EQ(sheet.score(), "Predictions: 2 made, 2 decided by your run, 1 right.");
  ASSERT_EQ(sheet.runs.size(), 4U);
  EXPECT_THAT(sheet.runs[1].judgements[1].evidence, ElementsAre(HasSubstr("250 µs")));
}

TEST(Lessons, ARunStoppedBeforeItsFirstSampleReplacesNoRun) {
  Worksheet sheet = openWorksheet(findLesson("sampling"));
  for (const double sampler : {3.0, 0.5})
    sheet.add(runIn(sheet.lesson, {{"by-sampler", {sampler}}}, DeviceType::cpu, 1));
  const auto second = sheet.runs[1].run;
  const auto empty = std::make_shared<clferry::Run>(second->start());
  for (const Event& event : empty->cancellation("stopped")) empty->apply(event);
  sheet.add({sheet.lesson, Origin::live, empty, {}});
  EXPECT_EQ(sheet.runs[1].run, second);
}

TEST(Lessons, EachTakesTheChangeThatItSuggestsAndItsFullSize) {
  const DeviceInfo device = test::inventedDevice();
  for (const QString& path : builtInLessons()) {
    const Lesson lesson = openLesson(path);
    for (const OptionValues& changes : {lesson.variation.options, lesson.optionsInFull}) {
      EXPECT_EQ(test::refusal(
                    [&] { planFor(lesson, changes, realCatalog(), {}, device, Bytes{64} << 30); }),
                "(accepted)")
          << lesson.name;
    }
  }
}

TEST(Lessons, EachHasAWholeRecordingFromAGpuAndACpuInUnderTwoMegabytes) {
  qint64 bytes = 0;
  for (const QString& path : builtInLessons()) {
    const Worksheet sheet = openWorksheet(path);
    ASSERT_EQ(sheet.runs.size(), 2U) << sheet.lesson.name;
    EXPECT_EQ(sheet.runs[0].heading(), "Recorded GPU");
    EXPECT_EQ(sheet.runs[1].heading(), "Recorded CPU");
    for (const JudgedRun& judged : sheet.runs) {
      EXPECT_TRUE(judged.results.allGood()) << sheet.lesson.name;
      for (const Judgement& judgement : judged.judgements)
        EXPECT_THAT(judgement.evidence, testing::Each(testing::Not(HasSubstr("has no case"))));
    }
    for (const std::string& recording : sheet.lesson.recordings)
      bytes += QFile(recording.c_str()).size();
  }
  EXPECT_LT(bytes, 2'000'000);
}

class LessonFiles : public testing::Test {
 protected:
  /// What is said of a small lesson in which `from` has become `to`.
  std::string mistake(const QByteArray& from, const QByteArray& to) {
    EXPECT_TRUE(small.contains(from));
    return test::refusal([&] {
      checkCases(openLesson(scratch.write("mine.toml", QByteArray(small).replace(from, to))),
                 realCatalog());
    });
  }

  const QByteArray small =
      "title = \"Größe\"\nquestion = \"Why?\"\noptions = \"--size 64\"\ncharts = [\"phases a\"]\n"
      "[diagram]\nhost = [\"Array\"]\ndevice = [\"Buffer\"]\nroutes = [\"Write: Array > Buffer\"]\n"
      "[cases]\na = \"upload/buffer-write\"\nb = \"upload/buffer-pinned --object reused\"\n"
      "[[claim]]\nsays = \"It is so.\"\ntests = [\"a > 1.5 * b.event\"]\nmargin = 10\n";
  test::Scratch scratch;
};

TEST_F(LessonFiles, AMistakeGetsItsLineAndItsCause) {
  const std::vector<std::array<const char*, 4>> mistakes{
      {"\"Why?\"", "Why?", "line 2", "TOML"},
      {"\"Why?\"", "“Why?”", "line 2", "TOML"},
      {"Größe", "Gr\xf6\xdf", "line 1", "UTF-8"},
      {"Why?", "", "line 2", "'question' is empty"},
      {"question", "qestion", "line 2", "no key 'qestion'"},
      {"--size 64", "--size big", "line 3", "not a frame size"},
      {"--size 64", "--sise 64", "line 3", "not an option"},
      {"phases a", "phases z", "line 4", "no case 'z'"},
      {"> Buffer", "> Image", "line 8", "'Image' is not a place"},
      {"buffer-write", "buffer-right", "line 10", "no benchmark matches"},
      {"buffer-write", "buffer-*", "line 10", "give it one benchmark"},
      {"--object reused", "--radius 3", "line 11", "takes the radius"},
      {"--object reused", "--iterations 3", "line 11", "in the lesson's options"},
      {"[\"Buffer\"]", "[\"Array\"]", "line 7", "two places are called"},
      {"says = \"It is so.\"", "", "line 12", "needs 'says'"},
      {"\"It is so.\"", "7", "line 13", "must be text"},
      {"a > 1.5", "c > 1.5", "line 14", "no case 'c'"},
      {"1.5", "1,5", "line 14", "not a factor"},
      {"a >", "a beats", "line 14", "not a test"},
      {"b.event", "b.evnt", "line 14", "no time called 'evnt'"},
      {"= 10", "= \"10%\"", "line 15", "a percentage"},
      {"charts = [\"phases a\"]", "recordings = [\"gone.jsonl\"]", "line 4", "no recording"}};
  EXPECT_EQ(mistake("Why", "How"), "(accepted)");
  for (const auto& [from, to, line, cause] : mistakes) {
    EXPECT_THAT(mistake(from, to),
                AllOf(HasSubstr("mine"), HasSubstr(line + std::string(":")), HasSubstr(cause)));
  }
}

TEST_F(LessonFiles, EvidenceTellsPixelTypesApartAndFindsACaseThatAGlobNames) {
  const QByteArray text = QByteArray(small)
                              .replace("buffer-pinned --object reused", "buffer-wri* --pixel=u8")
                              .replace("b.event", "b");
  const JudgedRun judged =
      runIn(openLesson(scratch.write("mine.toml", text)), {{"a", {4}}}, DeviceType::cpu, 1);
  EXPECT_EQ(judged.judgements[0].ruling, Ruling::holds);
  EXPECT_THAT(judged.judgements[0].evidence,
              ElementsAre(AllOf(HasSubstr(", f32” (4.00 ms)"), HasSubstr(", u8” (1.00 ms)"))));
}

TEST_F(LessonFiles, AClaimAboutCudaMayHaveNoTestsAndThenNeverHolds) {
  const Lesson lesson = openLesson(
      scratch.write("mine.toml", small + "[[claim]]\nsays = \"Faster.\"\nneeds = [\"cuda\"]\n"));
  for (const DeviceType type : {DeviceType::cpu, DeviceType::gpu})
    EXPECT_EQ(runIn(lesson, {}, type, 1).judgements.at(1).ruling, Ruling::notTestable);
}

TEST_F(LessonFiles, OpenAfterPassingThroughWindowsOrAWebPage) {
  const QByteArray crlf = QByteArray(small).replace("\n", "\r\n");
  QStringEncoder utf16(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom);
  for (const QByteArray& saved :
       {crlf, QByteArray("\xef\xbb\xbf" + crlf), QByteArray(utf16(QString::fromUtf8(crlf))),
        small.trimmed(), QByteArray(small).replace(" ", "\u00a0")}) {
    const Lesson lesson = openLesson(scratch.write("my lesson.toml", saved));
    EXPECT_EQ(lesson.title, "Größe");
    EXPECT_EQ(lesson.cases.at(1).line, 11U);
    EXPECT_EQ(lesson.claims.at(0).margin, 0.1);
  }
}

TEST_F(LessonFiles, ADamagedOneOpensOrIsRefusedAsBadInput) {
  auto random = test::seeded(5);
  const QByteArray marks = "\"[]=.*<>:\n\\ -09az";
  int opened = 0;
  for (int i = 0; i < 1500; ++i) {
    QByteArray text = small;
    const auto any = [&](qsizetype count) {
      return static_cast<qsizetype>(random() % static_cast<std::uint64_t>(count));
    };
    for (int edits = 0; edits <= i % 3; ++edits)
      text.replace(any(text.size()), any(4), marks.mid(any(marks.size()), any(2)));
    opened += test::refusal([&] {
                checkCases(openLesson(scratch.write("fuzz.toml", text)), realCatalog());
              }) == "(accepted)"
                  ? 1
                  : 0;
  }
  EXPECT_THAT(opened, AllOf(testing::Gt(100), testing::Lt(1400)));
}

}  // namespace
}  // namespace clferry
