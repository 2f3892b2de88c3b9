#include <QImage>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <csignal>

#include "core/advice/code/code.hpp"
#include "core/run/json.hpp"
#include "core/user_kernel/planning/kernel_plan.hpp"
#include "core/user_kernel/running/kernel_builder.hpp"
#include "tests/app/program.hpp"
#include "tests/support/faulty_driver.hpp"
#include "tests/support/full.hpp"

namespace clferry::test {
namespace {

using advice::Access;
using advice::Allocation;
using advice::CodeForm;
using advice::Direction;
using testing::ElementsAre;
using testing::HasSubstr;

/// Of programs by case id, one for each benchmark. The benchmarks take turns in which of their
/// cases that is, from `turn` on. The full matrix has them all.
std::map<std::string, std::string> sampleOf(const std::map<std::string, std::string>& programs,
                                            std::size_t turn) {
  if (full()) return programs;
  std::map<std::string, std::vector<std::string>> idsByKey;
  for (const auto& [id, text] : programs) idsByKey[id.substr(0, id.find(':'))].push_back(id);
  std::map<std::string, std::string> sample;
  for (const auto& [key, ids] : idsByKey) sample.insert(*programs.find(ids[turn++ % ids.size()]));
  return sample;
}

class Advise : public Program {
 protected:
  [[nodiscard]] advice::Candidates candidatesFor(const advice::Question& question) const {
    static const Catalog catalog = decodeCatalog(succeed("list --json").toStdString());
    static const Inventory inventory = decodeInventory(succeed("devices --json").toStdString());
    return advice::candidatesFor(question, catalog, chooseDevice(inventory, "cpu"), Bytes{1} << 32);
  }

  /// Such as "pinned:new".
  [[nodiscard]] std::vector<std::string> routesFor(const advice::Question& question) const {
    std::vector<std::string> routes;
    for (const Case& spec : candidatesFor(question).plan.cases) {
      routes.push_back(std::string(name(spec.benchmark.technique.value())) + ':' +
                       std::string(name(spec.settings[setting::object].value())));
    }
    return routes;
  }

  /// Of each route that applies, by case. A small frame takes several chunks of this staging.
  [[nodiscard]] std::map<std::string, std::string> programsFor(
      const advice::Question& question, CodeForm form = CodeForm::program,
      const std::string& device = {}) const {
    const advice::Candidates candidates = candidatesFor(question);
    advice::Answer answer{question, candidates.plan.device, 2};
    if (!device.empty()) answer.device.name = device;
    std::map<std::string, std::string> programs;
    for (const Case& spec : candidates.plan.cases) {
      advice::Ranked route{spec, {}, {}, {}, {}};
      route.parameters = {{"up-threads", 2},
                          {"up-chunk-bytes", 1024},
                          {"down-threads", 2},
                          {"down-chunk-bytes", 1024}};
      if (!whyNotIn(form, route)) programs[spec.id()] = codeFor(route, answer, form);
    }
    return programs;
  }

  [[nodiscard]] Answer execute(const QString& program, const QStringList& arguments) const {
    QProcess process;
    process.setWorkingDirectory(scratch_.path());
    process.start(program, arguments);
    return finish(process);
  }

  void compile(const QString& source) const {
    const Answer built =
        execute(qEnvironmentVariable("CXX", "c++"),
                {"-std=c++17", "-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow",
                 "-Werror", "-pthread", source, "-o", "route", "-lOpenCL"});
    ASSERT_EQ(built.status, 0) << built.err;
  }

  /// Library templates take most of a compiler's time. So the programs are compiled as one, each
  /// in a namespace, and those with the same set-up share it. Each runs as a process of its own.
  [[nodiscard]] std::map<std::string, Answer> runAll(
      const std::map<std::string, std::string>& programs) const {
    static const QRegularExpression directive("^#(include|pragma GCC) .*\n",
                                              QRegularExpression::MultilineOption);
    QStringList headers{
        "#define CL_TARGET_OPENCL_VERSION 200\n#pragma GCC diagnostic ignored "
        "\"-Wdeprecated-declarations\"\n"};
    QStringList setUps;
    QString bodies;
    QString mains;
    int number = 0;
    for (const auto& [id, text] : programs) {
      QString program = QString::fromStdString(text);
      for (const auto& line : directive.globalMatch(program))
        headers << (line.captured(1) == "include" ? line.captured() : "");
      program.remove(directive).remove(
          QRegularExpression("namespace route \\{|\\}  // namespace route|route::"));
      const auto route =
          program.indexOf(QRegularExpression("/// (One frame at a time|Up to three frames)"));
      const QString setUp = program.first(route).sliced(program.indexOf("using std::size_t"));
      if (!setUps.contains(setUp)) {
        bodies += QString("namespace s%1 {\n").arg(setUps.size()) + setUp + "}\n";
        setUps << setUp;
      }
      const QString space = QString("s%1::p%2").arg(setUps.indexOf(setUp)).arg(number++);
      bodies += "namespace " + space + " {\n" + program.sliced(route) + "}\n";
      mains += space + "::main,";
    }
    scratch_.write("all.cpp", (headers.join("") + bodies + "int (*mains[])(int, char**){" + mains +
                               "};\nint main(int, char** words) {"
                               " return mains[std::atoi(words[1])](2, words + 1); }\n")
                                  .toUtf8());
    compile("all.cpp");
    std::map<std::string, Answer> answers;
    number = 0;
    for (const auto& [id, program] : programs) {
      answers[id] = execute(scratch_.path("route"), {QString::number(number++), "3"});
    }
    return answers;
  }

  /// Each as a program of its own, though in one interpreter.
  void runAllInPython(const std::map<std::string, std::string>& programs) const {
    QStringList words{"-c",
                      "import runpy, sys\nfor path in sys.argv[1:]:\n print(path, flush=True); "
                      "sys.argv = [path, '2']; runpy.run_path(path, run_name='__main__')"};
    for (const auto& [id, text] : programs)
      words << scratch_.write(QString::fromStdString(id).replace('/', '-') + ".py", text.c_str());
    const Answer answer = execute("/usr/bin/python3", words);
    EXPECT_EQ(answer.status, 0) << answer.out << answer.err;
    EXPECT_EQ(QString::fromStdString(answer.out).count("Every pixel is right."),
              std::ssize(programs));
  }

  [[nodiscard]] std::map<std::string, std::string> programsOfEveryRoute(CodeForm form) const {
    std::map<std::string, std::string> programs;
    for (const Direction direction : allOf<Direction>()) {
      for (const Access access : allOf<Access>()) {
        advice::Question question = small(direction, access);
        question.request.set(setting::object, allOf<ObjectUse>());
        programs.merge(programsFor(question, form));
        // Padded rows take other calls, and integer pixels other formats. A round trip adds none.
        if (direction == Direction::roundTrip) continue;
        question = small(direction, access, PixelType::u16);
        question.request.set(setting::pitch, {96});
        question.request.set(setting::hostOffset, {6});
        if (access == Access::linear) question.request.set(setting::frames, {Frames::different});
        programs.merge(programsFor(question, form));
      }
    }
    return programs;
  }

  [[nodiscard]] advice::Question withKernel(const QString& path,
                                            const user::Configuration& configuration) const {
    advice::Question question = small(Direction::roundTrip);
    const user::KernelFile file = user::openKernelFile(path);
    const auto built = user::KernelBuilder(CLFERRY_WORKER, file,
                                           candidatesFor(question).plan.device, defaultTimeout)
                           .wait();
    const user::PreparedKernel kernel = prepare(file, built.kernels, {question.shape().size});
    includeKernel(question, {kernel.file.description, kernel.data, configuration});
    question.request.useImage({}, kernel.shape);
    // Such a program fills more memory than the caches hold, so the sample has that for one kernel.
    if (full() ? configuration.defines.empty() : path.endsWith(".cl"))
      question.request.set(setting::frames, {Frames::different});
    return question;
  }

  static advice::Question small(Direction direction, Access access = Access::linear,
                                PixelType pixel = PixelType::f32) {
    advice::Question question{.direction = direction, .access = access};
    question.request.useImage({}, {{37, 23}, pixel});
    question.request.set(setting::frames, {Frames::same});
    return question;
  }
};

TEST_F(Advise, RanksOnlyRoutesThatDoTheJob) {
  advice::Question question = small(Direction::up, Access::sampled);
  question.request.set(setting::object, {ObjectUse::reused});
  EXPECT_THAT(
      routesFor(question),
      ElementsAre("write:reused", "use-host-ptr:reused", "alloc-host-ptr:reused", "map:reused",
                  "map-invalidate:reused", "pinned:reused", "staged:reused", "via-buffer:reused"));
  for (const Case& spec : candidatesFor(question).plan.cases) {
    EXPECT_EQ(spec.benchmark.memory, Memory::image);
  }

  // Frames differ unless the user says otherwise, so no object can stay around one of them.
  question.request.settings.erase(setting::frames);
  EXPECT_EQ(routesFor(question).at(1), "use-host-ptr:new");
  EXPECT_EQ(candidatesFor(question).plan.cases.at(0).id(),
            "upload/image-write:37x23:f32:reused:frames=different");

  question = small(Direction::down);
  question.allocation = Allocation::given;
  question.request.set(setting::object, allOf<ObjectUse>());
  EXPECT_THAT(routesFor(question), ElementsAre("read:reused", "staged:reused", "read:new",
                                               "use-host-ptr:new", "staged:new"));

  question = small(Direction::up);
  question.allocation = Allocation::given;
  question.request.set(setting::pitch, {256});
  EXPECT_THAT(routesFor(question), ElementsAre("write:new", "alloc-host-ptr:new", "map:new",
                                               "map-invalidate:new", "staged:new", "svm:new"));
}

TEST_F(Advise, AProgramSharesWholeCacheLinesAndNeedsNo64BitIntegers) {
  advice::Question question = small(Direction::roundTrip);
  question.request.set(setting::object, {ObjectUse::fresh});
  auto programs = programsFor(question);
  std::erase_if(programs,
                [](const auto& each) { return !each.first.starts_with("round-trip/buffer-use"); });
  ASSERT_EQ(programs.size(), 1U);
  scratch_.write("route.cpp", QByteArray::fromStdString(programs.begin()->second));
  compile("route.cpp");
  const FaultyDriver driver("device whole-lines embedded");
  const Answer answer = execute(scratch_.path("route"), {"3"});
  EXPECT_EQ(answer.status, 0) << answer.err;
}

TEST_F(Advise, WritesAProgramThatWorksForEveryRoute) {
  const auto programs = programsOfEveryRoute(CodeForm::program);
  for (const BenchmarkInfo& each : decodeCatalog(succeed("list --json").toStdString())) {
    if (!each.has(setting::hostOffset) || each.has(setting::region) ||
        each.volumes == Volumes::only || each.technique == Technique::cuda)
      continue;
    EXPECT_TRUE(programs.contains(each.key + ":37x23:f32:new")) << each.key;
  }
  for (const auto& [id, answer] : runAll(sampleOf(programs, 0))) {
    EXPECT_EQ(answer.status, 0) << id << '\n' << answer.err;
    EXPECT_THAT(answer.out, HasSubstr(" ms over 3 frames. Every pixel is right.")) << id;
  }
}

TEST_F(Advise, WritesPythonThatWorksForEveryRouteButTheStagedOnes) {
  const auto programs = programsOfEveryRoute(CodeForm::python);
  EXPECT_GT(programs.size(), 60U);
  runAllInPython(sampleOf(programs, 1));
}

TEST_F(Advise, WritesCodeThatWorksForEveryRouteOfAVolume) {
  for (const CodeForm form : {CodeForm::program, CodeForm::python}) {
    std::map<std::string, std::string> programs;
    const auto add = [&](Direction direction, Access access, PixelType pixel,
                         std::optional<Bytes> pitch = {}) {
      advice::Question question = small(direction, access);
      question.request.useImage({}, {{37, 23, 5}, pixel});
      question.request.set(setting::slab, {2});
      if (pitch) question.request.set(setting::pitch, {*pitch});
      programs.merge(programsFor(question, form));
    };
    add(Direction::roundTrip, Access::linear, PixelType::rgb8);
    add(Direction::roundTrip, Access::sampled, PixelType::i16, 80);
    add(Direction::up, Access::sampled, PixelType::i16);
    add(Direction::up, Access::linear, PixelType::i16, 80);
    add(Direction::down, Access::sampled, PixelType::i16);
    EXPECT_TRUE(programs.contains("stream/overlapped-write:37x23x5:rgb8:reused:slab=2"));
    if (form == CodeForm::python) return runAllInPython(sampleOf(programs, 1));
    for (const auto& [id, answer] : runAll(sampleOf(programs, 0)))
      EXPECT_EQ(answer.status, 0) << id << '\n' << answer.err;
  }
}

TEST_F(Advise, SendsAVolumeThatTheDeviceCannotHoldInSlabs) {
  const FaultyDriver driver("device allocation=20000");
  const std::string answer = advise("--size 65x33x17 --pixel i16 --direction round-trip --slab 2");
  EXPECT_THAT(answer, HasSubstr("Use “Overlapped: write and read, slabs of 2”"));
  EXPECT_THAT(answer, HasSubstr("the whole volume takes"));
  EXPECT_THAT(answer, testing::Not(HasSubstr("plain")));
}

TEST_F(Advise, WritesCodeThatWorksForEveryWholeJobAndEveryKindOfArgument) {
  scratch_.write("odd.cl",
                 "kernel void odd(read_only image2d_t in, sampler_t s, global int* out, global "
                 "int* none, int3 v, ulong big) {"
                 " const int x = get_global_id(0), y = get_global_id(1);"
                 " out[y * 37 + x] += read_imagef(in, s, (int2)(x, y)).x * v.z + (none == 0) + "
                 "(big >> 60); }");
  const QString odd = scratch_.write("odd.toml", R"(source = "odd.cl"
      buffer.out = { holds = "result", start = "zeros" }
      launch = { kernel = "odd", arguments = { s = "nearest", none = "null", v = "1, 2, width", big = "18446744073709551615" } })");
  const QString inPlace = scratch_.write(
      "twice.cl", "kernel void twice(global ushort* a) { a[get_global_id(0)] *= 2; }");
  for (const CodeForm form : {CodeForm::program, CodeForm::python}) {
    auto programs = programsFor(withKernel(":/starters/separable.toml", {{8, 4}}), form);
    EXPECT_EQ(programs.size(), form == CodeForm::python ? 6U : 7U);
    for (const auto& question : {withKernel(":/starters/histogram.toml", {{64}, {{"EACH", "4"}}}),
                                 withKernel(odd, {}), withKernel(inPlace, {})}) {
      auto more = programsFor(question, form);
      std::erase_if(more, [](const auto& each) {
        return each.first.find("-map:") == std::string::npos &&
               each.first.find("overlapped-write") == std::string::npos;
      });
      programs.merge(more);
    }
    if (form == CodeForm::python) return runAllInPython(programs);
    for (const auto& [id, answer] : runAll(programs))
      EXPECT_EQ(answer.status, 0) << id << '\n' << answer.err;
  }
}

TEST_F(Advise, WritesProgramsThatNoticeAWrongPixelOrAMissingDevice) {
  const auto broken = [&](Direction direction, const std::string& key, const QString& right,
                          const QString& wrong) {
    const std::string program = programsFor(small(direction)).at(key + ":37x23:f32:new");
    return QString::fromStdString(program).replace(right, wrong).toStdString();
  };
  const std::string oddName = "\"; */ #error @WIDTH@ \\\n?\?/ Grafikkarte für €5";
  const auto answers = runAll(
      {{"up", broken(Direction::up, "upload/buffer-write", "in, frame.pitch(), 0, frame.rows())",
                     "in, frame.pitch(), 0, frame.rows() - 1)")},
       {"down",
        broken(Direction::down, "download/buffer-read", "out, result.pitch(), 0, result.rows())",
               "out, result.pitch(), 0, result.rows() - 1)")},
       {"stale",
        broken(Direction::roundTrip, "round-trip/buffer-write", "download(output, out);",
               "if (static bool done; !std::exchange(done, true)) download(output, out);")},
       {"absent", programsFor(small(Direction::up), CodeForm::program, oddName).begin()->second}});
  for (const auto& [id, pixel] : std::map<std::string, std::string>{
           {"up", "(0, 22)"}, {"down", "(0, 22)"}, {"stale", "(0, 0)"}}) {
    EXPECT_EQ(answers.at(id).status, 1) << id;
    EXPECT_EQ(answers.at(id).err, "Pixel " + pixel + " is wrong.\n") << id;
  }
  EXPECT_EQ(answers.at("absent").status, 3);
  EXPECT_THAT(answers.at("absent").err, HasSubstr("There is no device '" + oddName + "'"));
}

TEST_F(Advise, AnswersForAnImageWithAProgramThatStandsAlone) {
  QImage image(37, 23, QImage::Format_Grayscale16);
  image.fill(Qt::gray);
  ASSERT_TRUE(image.save(scratch_.path("scan.png")));
  const QJsonObject answer =
      QJsonDocument::fromJson(QByteArray::fromStdString(advise(
                                  "--device cpu --input scan.png --direction round-trip "
                                  "--allocation given --fps 1000000 --json --code route.cpp")))
          .object();
  const QJsonObject best = answer["routes"][0].toObject();
  EXPECT_EQ(answer["advised"], best["case_id"]);
  EXPECT_TRUE(answer["advised"].toString().endsWith(":37x23:u16:new:frames=different"));
  EXPECT_EQ(answer["routes"].toArray().size(), 3);
  EXPECT_DOUBLE_EQ(best["budget_share"].toDouble(), best["median_ms"].toDouble() * 1000);
  EXPECT_TRUE(answer["verdict"].toString().startsWith("No route keeps up"));
  EXPECT_EQ(answer["left_out"][1]["benchmark"], "round-trip/buffer-pinned");

  EXPECT_TRUE(scratch_.read("route.cpp").startsWith("// " + best["benchmark"].toString().toUtf8()));
  compile("route.cpp");
  EXPECT_EQ(execute(scratch_.path("route"), {"3"}).status, 0);
}

TEST_F(Advise, StopsWhenInterrupted) {
  const Scratch temporary;
  extraEnvironment_.insert("TMPDIR", temporary.path());
  QProcess process;
  start(process, "advise --device cpu --size 2000 --object new,reused --time-limit 600");
  // A pass makes its folder as it starts.
  while (QDir(temporary.path()).isEmpty()) ASSERT_FALSE(process.waitForFinished(20));
  ASSERT_FALSE(process.waitForFinished(300));
  kill(static_cast<pid_t>(process.processId()), SIGINT);
  const Answer answer = finish(process);
  EXPECT_EQ(answer.status, 130);
  EXPECT_THAT(answer.out, HasSubstr("Stopped"));
}

TEST_F(Advise, RefusesAQuestionThatItCannotAnswer) {
  for (const auto& [arguments, cause] : std::map<QString, std::string>{
           {"--fps 0", "not a frame rate"},
           {"--fps nan", "not a frame rate"},
           {"--direction left", "choose from up, down, round-trip"},
           {"--size 64,128", "advice is for one frame"},
           {"--region 8x8+0+0", "advice is for whole frames"},
           {"--radius 3", "leave it out"},
           {"--pixel f64 --access sampled", "no 64-bit float image; choose linear access"},
           {"--size 100 --pitch 8", "the nearest that can is 400"},
           {"--time-limit 0", "from 2 to 3600"},
           {"--code missing/route.cpp", "cannot write"}}) {
    const Answer answer = clferry("advise --device cpu " + arguments);
    EXPECT_EQ(answer.status, 2) << arguments.toStdString();
    EXPECT_THAT(answer.err, HasSubstr(cause));
  }
}

}  // namespace
}  // namespace clferry::test
