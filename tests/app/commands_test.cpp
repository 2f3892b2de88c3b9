#include <QImage>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <QTest>
#include <QXmlStreamReader>
#include <csignal>

#include "core/images/image_file.hpp"
#include "core/images/image_writer.hpp"
#include "core/storage/run_file.hpp"
#include "core/storage/save_file.hpp"
#include "tests/app/program.hpp"
#include "tests/support/faulty_driver.hpp"

namespace clferry::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;

TEST_F(Program, ListsDevicesAndBenchmarks) {
  EXPECT_THAT(succeed("devices").toStdString(), AllOf(HasSubstr("Work-group"), HasSubstr("SVM")));
  const auto device = QJsonDocument::fromJson(succeed("devices --json"))["devices"][0];
  EXPECT_GT(device["maxAllocation"].toDouble(), 0);
  EXPECT_TRUE(device["imageFormats"].toArray().contains("RGBA/FLOAT"));
  EXPECT_THAT(succeed("list").toStdString(), ContainsRegex("tutorial/write-image +Method 6"));
  EXPECT_EQ(QJsonDocument::fromJson(succeed("list --json"))[0]["key"], "tutorial/new-grid");
}

TEST_F(Program, WritesEveryJsonFieldThatAReleasedRunHas) {
  const auto planIn = [&](const QString& file) {
    return QJsonDocument::fromJson(scratch_.read(file).split('\n').front())["plan"];
  };
  succeed("run tutorial/write-buffer --size 8 --iterations 1 -o a.jsonl");
  const QJsonValue released = planIn(CLFERRY_FIXTURES "/format-2.jsonl");
  const QJsonValue now = planIn("a.jsonl");
  const auto expectKept = [](const QJsonValue& before, const QJsonValue& after) {
    EXPECT_FALSE(before.toObject().isEmpty());
    for (const QString& field : before.toObject().keys())
      EXPECT_TRUE(after.toObject().contains(field)) << field.toStdString();
  };
  expectKept(released, now);
  for (const char* part : {"device", "conditions"}) expectKept(released[part], now[part]);
  for (const char* part : {"benchmark", "settings"})
    expectKept(released["cases"][0][part], now["cases"][0][part]);
  expectKept(released["cases"][0]["benchmark"], QJsonDocument::fromJson(succeed("list --json"))[0]);
}

TEST_F(Program, OnACpuTheRoutesOfACardSayWhatTheyNeed) {
  std::map<std::string, int> reasons;
  for (const auto& row :
       parseCsv(succeed("run */cuda* display/external-memory --size 8 --iterations 1 --csv -"))) {
    if (row.at("role") == "case") ++reasons[row.at("status") + ": " + row.at("reason")];
  }
  EXPECT_THAT(reasons, testing::ElementsAre(
                           testing::Pair(HasSubstr("unsupported: it needs an NVIDIA"), 6),
                           testing::Pair(HasSubstr("unsupported: the device cannot import"), 1)));
}

TEST_F(Program, EveryHelpHasAnExample) {
  for (const QString command : {"", "devices", "list", "run", "export", "compare", "phantom",
                                "transpose", "advise", "lesson"}) {
    EXPECT_THAT(succeed(command + " --help").toStdString(),
                AllOf(HasSubstr("Example"), HasSubstr("\n  clferry " + command.toStdString())));
  }
}

TEST_F(Program, ARunWithoutKeysIsTheDefaultExperimentAndItsFileGivesTheSameResults) {
  const auto table =
      succeed("run --device cpu --size 96x64 --iterations 12 -o a.jsonl --csv a.csv");
  EXPECT_THAT(table.toStdString(),
              AllOf(ContainsRegex("1  tutorial/"), HasSubstr("The best copies")));
  std::string chosen;
  for (const CsvRow& row : parseCsv(scratch_.read("a.csv"))) {
    EXPECT_EQ(row.at("status") + row.at("samples"), "ok12");
    if (row.at("role") == "case") chosen += row.at("benchmark") + " ";
  }
  EXPECT_EQ(chosen,
            "tutorial/new-grid tutorial/clone-grid tutorial/write-buffer tutorial/buffer-to-image "
            "tutorial/new-image tutorial/write-image transpose/tuned ");
  EXPECT_EQ(succeed("export a.jsonl"), table);
  EXPECT_EQ(succeed("export a.jsonl --csv -"), scratch_.read("a.csv"));
  EXPECT_EQ(parseCsv(succeed("export a.jsonl a.jsonl --samples-csv -")).size(), 2U * 10 * 12);

  QSet<QByteArray> pictures;
  for (const QString chart : {"comparison", "convergence", "distribution", "phases"}) {
    const auto rows = parseCsv(succeed(
        "export a.jsonl --case tutorial/new-grid --png c.png --chart-csv - --chart " + chart));
    EXPECT_NO_THROW(rowWith(rows, "case_id", "tutorial/new-grid:96x64:f32"));
    EXPECT_EQ(QImage(scratch_.path("c.png")).width(), 1800);
    pictures.insert(scratch_.read("c.png"));
  }
  EXPECT_EQ(pictures.size(), 4);
}

TEST_F(Program, SettingsShowInTheTableAndTheCsv) {
  const auto table = succeed(
      "run upload/image-rect --size 40 --iterations 1 --pages fresh --host-offset 16 --pitch 256 "
      "--region 8x9+1+2 --context platform --csv a.csv");
  EXPECT_TRUE(
      table.contains("fresh pages, offset 16, pitch 256, region 8x9+1+2, platform context"));
  EXPECT_THAT(parseCsv(scratch_.read("a.csv")).at(0),
              testing::IsSupersetOf(CsvRow{{"pages", "fresh"},
                                           {"host_offset", "16"},
                                           {"pitch", "256"},
                                           {"region", "8x9+1+2"},
                                           {"context", "platform"},
                                           {"bytes", "288"},
                                           {"case_id",
                                            "upload/"
                                            "image-rect:40x40:f32:new:pages=fresh:host-offset=16:"
                                            "pitch=256:region=8x9+1+2:context=platform"}}));
}

TEST_F(Program, WithoutOpenGlTheDisplayRoutesAreUnsupported) {
  extraEnvironment_.insert("__EGL_VENDOR_LIBRARY_DIRS", scratch_.path());
  const auto row = parseCsv(succeed("run display/readback --size 8 --csv -")).at(0);
  EXPECT_THAT(row.at("status") + ": " + row.at("reason"),
              testing::StartsWith("unsupported: there is no OpenGL"));
}

TEST_F(Program, ARunOfTheFirstFormatOpensWhole) {
  const QString run = CLFERRY_FIXTURES "/format-1.jsonl";
  const auto saved = parseCsv(scratch_.read(CLFERRY_FIXTURES "/format-1.csv"));
  const auto opened = parseCsv(succeed("export --csv - \"" + run + '"'));
  ASSERT_EQ(opened.size(), saved.size());
  ASSERT_GT(saved.size(), 3U);
  for (std::size_t i = 0; i < saved.size(); ++i)
    EXPECT_THAT(opened[i], testing::IsSupersetOf(saved[i]));
  EXPECT_EQ(
      parseCsv(succeed("export --chart timeline --png t.png --chart-csv - \"" + run + '"')).size(),
      16U * 3 + 16 * 2);
}

TEST_F(Program, ARunOfTheSecondFormatOpensWhole) {
  const QString run = '"' + QString(CLFERRY_FIXTURES) + "/format-2.jsonl\"";
  const auto saved = parseCsv(scratch_.read(CLFERRY_FIXTURES "/format-2.csv"));
  const auto opened = parseCsv(succeed("export --csv - " + run));
  ASSERT_EQ(opened.size(), saved.size());
  for (std::size_t i = 0; i < saved.size(); ++i)
    EXPECT_THAT(opened[i], testing::IsSupersetOf(saved[i]));
  EXPECT_EQ(rowWith(opened, "benchmark", "convolve/direct").at("radius"), "2");
  const CsvRow change = parseCsv(succeed("compare --csv - " + run)).at(0);
  EXPECT_NE(change.at("old_device"), change.at("new_device"));
  EXPECT_NE(parseCsv(succeed("compare --csv - " + run + " " + run)).back().at("control_ratio"), "");
}

TEST_F(Program, TheGateFiresForADelayedRouteAndForNoOther) {
  std::vector cases{inventedCase("tutorial/write-buffer"), inventedCase("tutorial/write-image")};
  cases[1].benchmark.label = "Write image";
  for (Case& each : cases) each.settings.shape.size = {32, 32};
  for (const auto& [file, time] : {std::pair("old.jsonl", 2), {"new.jsonl", 12}}) {
    InventedRun run(cases);
    run.control(1).steady(0, 2).steady(1, time).finish();
    saveFile(scratch_.path(file), [&](QIODevice& out) { writeRun(out, run.run()); });
  }
  const auto rows = parseCsv(succeed("compare old.jsonl new.jsonl --csv -"));
  const CsvRow delayed = rowWith(rows, "case_id", "tutorial/write-image:32x32:f32");
  EXPECT_EQ(delayed.at("verdict"), "slower");
  EXPECT_NEAR(number(delayed.at("ratio")),
              number(delayed.at("new_ms")) / number(delayed.at("old_ms")), 1e-6);
  const Answer gate = clferry("compare old.jsonl new.jsonl --fail-if-slower 50");
  EXPECT_EQ(gate.status, 1);
  EXPECT_THAT(gate.err, AllOf(HasSubstr("regression: tutorial/write-image"),
                              testing::Not(HasSubstr("regression: tutorial/write-buffer"))));
  EXPECT_THAT(gate.out, HasSubstr("“Write image” differs most"));
  succeed("compare old.jsonl new.jsonl --fail-if-slower 5000");
  succeed("compare old.jsonl old.jsonl --fail-if-slower 0");

  succeed("run copy/memcpy --size 8 --iterations 1 -o other.jsonl");
  EXPECT_THAT(clferry("compare old.jsonl other.jsonl").err,
              AllOf(HasSubstr("no case in common"), HasSubstr("32×32 → 8×8")));
}

TEST_F(Program, TwoDevicesInOneRunStandSideBySideInEveryExport) {
  extraEnvironment_.insert("POCL_DEVICES", "pthread basic");
  const auto table =
      succeed("run stream/serial --device 0,1 --size 16,32 --iterations 2 -o a.jsonl --csv a.csv");
  EXPECT_TRUE(table.contains("against the baseline"));
  const auto rows = parseCsv(scratch_.read("a.csv"));
  const std::set devices{rows.front().at("device"), rows.back().at("device")};
  ASSERT_EQ(devices.size(), 2U);
  for (const char* chart :
       {"comparison", "convergence", "distribution", "phases", "sweep", "timeline"}) {
    std::set<std::string> drawn;
    const QString options =
        "export a.jsonl --svg c.svg --png c.png --chart-size 640x400 --axis log --chart-csv - "
        "--chart ";
    for (const CsvRow& row : parseCsv(succeed(options + chart))) drawn.insert(row.at("run"));
    EXPECT_EQ(drawn, devices) << chart;
    EXPECT_EQ(QImage(scratch_.path("c.png")).size(), QSize(640, 400));
    EXPECT_THAT(scratch_.read("c.svg").toStdString(), ContainsRegex("\\((µs|ms|GB/s)[,)]"))
        << chart;
  }
}

TEST_F(Program, AReportNeedsNoOtherFileAndADevicesNameStaysText) {
  {
    const FaultyDriver driver("device name=<b>x&");
    succeed("run copy/memcpy --size 16 --iterations 6 -o a.jsonl");
  }
  succeed("export a.jsonl a.jsonl --html a.html --svg a.svg");
  const QString page = scratch_.read("a.html");
  EXPECT_TRUE(page.contains("&lt;b&gt;x&amp;") && page.contains("Verdict"));
  EXPECT_FALSE(page.contains(QRegularExpression("<b>|<script|<link|href=|src=\"(?!data:)")));
  EXPECT_EQ(page.count("<img"), 4);

  QXmlStreamReader svg(scratch_.read("a.svg"));
  svg.readNextStartElement();
  const QString text = svg.readElementText(QXmlStreamReader::IncludeChildElements);
  EXPECT_FALSE(svg.hasError());
  EXPECT_TRUE(text.contains("<b>x& · 16×16 f32")) << text.toStdString();
}

TEST_F(Program, TransposesASixteenBitPngAndAFloatTiffExactly) {
  for (const auto& [name, pixel] :
       {std::pair("png", PixelType::u16), std::pair("tif", PixelType::f32)}) {
    const Frame image = noise({{1921, 1081}, pixel});
    writeImage(scratch_.path(QString("in.") + name), image);
    succeed(QString("transpose in.%1 out.%1").arg(name));
    EXPECT_EQ(readImage(scratch_.path(QString("out.") + name)).frame, transposeOf(image)) << name;
  }
}

TEST_F(Program, WritesThePhantomAndMeasuresWithAnImage) {
  const Frame phantom = makePhantom({{64, 48}, PixelType::f32}, PhantomVariant::original);
  for (const char* file : {"p.tif", "p.raw", "p.png"}) {
    succeed(QString("phantom --size 64x48 --variant original -o ") + file);
  }
  EXPECT_EQ(readImage(scratch_.path("p.tif")).frame, phantom);
  const QByteArray raw = scratch_.read("p.raw");
  EXPECT_TRUE(
      std::ranges::equal(std::as_bytes(std::span(raw.begin(), raw.end())), phantom.bytes()));
  const auto row = parseCsv(succeed("run copy/memcpy --input p.png --iterations 1 --csv -")).at(0);
  EXPECT_EQ(row.at("case_id") + " " + row.at("input"), "copy/memcpy:64x48:u16 p.png");
}

TEST_F(Program, BadInputGetsOneLineWithTheWayOutAndStatusTwo) {
  scratch_.write("text.png", "hello");
  scratch_.write("kept.jsonl", "{}");
  succeed("phantom --size 8 -o float.tif");
  writeImage(scratch_.path("cut.png"), noise({{64, 64}, PixelType::u8}));
  QByteArray png = scratch_.read("cut.png");
  scratch_.write("cut.png", png.first(png.size() / 2));
  scratch_.write("changed.png", png.replace(png.size() / 2, 4, "abcd"));
  const std::map<QString, std::string> ways{
      {"run --size 0", "write N, WxH or WxHxD"},
      {"run --size 65536 --pixel rgba32f", "the largest square that fits"},
      {"run --pixel f128", "choose from u8"},
      {"run --object old", "choose from new, reused"},
      {"run --iterations -5", "write auto or"},
      {"run --timeout nan", "give seconds"},
      {"run --device 99", "choose from 0"},
      {"run upload/svm --host-offset 7", "the nearest that can is 8"},
      {"run upload/svm --pitch 100", "the nearest that can is 8000"},
      {"run copy/tuned --region 8x8+0+0", "add one such as upload/buffer-rect"},
      {"export text.png --png chart.svg", "end the name with .png"},
      {"run --frobnicate", "see 'clferry run --help'"},
      {"run upload", "'upload/*'"},
      {"run --input text.png", "save it as one of those"},
      {"run --input cut.png", "save or copy it again"},
      {"transpose changed.png out.png", "save or copy it again"},
      {"run --size 2,048", "without commas"},
      {"export --html kept.jsonl text.png", "would replace a saved run"},
      {"export text.png --csv - --samples-csv -", "only one output"},
      {"run --input float.tif --size 8", "leave out --size"},
      {"run -o nowhere/a.jsonl", "create it"},
      {"run -o a --csv ./a", "a file of its own"},
      {"export none.jsonl", "check the name"},
      {"export text.png", "not a clferry run"},
      {"export text.png --csv text.png", "a file of its own"},
      {"export text.png --chart phases", "add --png"},
      {"export text.png --svg c.svg --chart-size 10x10", "from 400x240"},
      {"compare text.png none.jsonl --fail-if-slower much", "give a percentage"},
      {"compare text.png text.png --csv text.png", "a file of its own"},
      {"phantom -o p.png", "--size is required"},
      {"phantom --size 8 -o p.jpg", "end the name with"},
      {"transpose float.tif out.png", "end the name with .tif"},
      {"rnu", "neither a command nor a file"},
      {"", "'clferry run' needs none"},
  };
  for (const auto& [arguments, way] : ways) {
    const Answer answer = clferry(arguments);
    EXPECT_EQ(answer.status, 2) << arguments.toStdString();
    EXPECT_THAT(answer.err, AllOf(testing::MatchesRegex("clferry: [^\n]*\n"), HasSubstr(way)));
    EXPECT_EQ(answer.out, "");
  }
  EXPECT_EQ(scratch_.names(),
            (QStringList{"changed.png", "cut.png", "float.tif", "kept.jsonl", "text.png"}));
}

TEST_F(Program, WithNoDriverOrADyingOneItSaysWhatToInstallAndExitsWithThree) {
  for (const char* library : {"", CLFERRY_DYING_DRIVER}) {
    const OnlyDriver driver(library);
    for (const char* command : {"devices", "run"}) {
      const Answer answer = clferry(command);
      EXPECT_EQ(answer.status, 3);
      EXPECT_THAT(answer.err, HasSubstr("unset OCL_ICD_VENDORS"));
    }
    EXPECT_TRUE(succeed("list").contains("copy/tuned"));
  }
}

TEST_F(Program, FindsItsWorkerUnderAnyPrefixAndExitsWithOneForWrongData) {
  const QDir prefix(scratch_.path("my prefix"));
  const QString worker = QFileInfo(CLFERRY_PROGRAM).dir().relativeFilePath(CLFERRY_WORKER);
  program_ = prefix.filePath("bin/clferry");
  prefix.mkpath("bin");
  prefix.mkpath("bin/" + QFileInfo(worker).path());
  QFile::copy(CLFERRY_PROGRAM, program_);
  QFile::copy(CLFERRY_FAULTY_WORKER, prefix.filePath("bin/" + worker));

  const Answer answer =
      clferry("run faulty/shifted faulty/dies faulty/none --size 21 --iterations 3 --csv -");
  EXPECT_EQ(answer.status, 1);
  const auto rows = parseCsv(QByteArray::fromStdString(answer.out));
  EXPECT_EQ(rows.at(0).at("status") + " " + rows.at(1).at("status") + " " + rows.at(2).at("status"),
            "wrong-data crashed ok");
}

TEST_F(Program, AnInterruptedOrKilledRunKeepsItsRounds) {
  for (const auto& [signal, status] :
       {std::pair(SIGINT, 130), std::pair(SIGHUP, 130), std::pair(SIGKILL, -1)}) {
    const QString file = QString("%1.jsonl").arg(signal);
    extraEnvironment_.insert("TMPDIR", scratch_.path());
    QProcess process;
    start(process, "run copy/memcpy --size 1000 --iterations 100000 -o " + file);
    ASSERT_TRUE(
        QTest::qWaitFor([&] { return scratch_.read(file).count("round-finished") >= 2; }, 120'000));
    const auto pid = static_cast<pid_t>(process.processId());
    const QString worker =
        "/proc/" + scratch_.read(QString("/proc/%1/task/%1/children").arg(pid)).trimmed();
    ASSERT_FALSE(scratch_.read(worker + "/cmdline").isEmpty());
    kill(pid, signal);
    EXPECT_EQ(finish(process).status, status);
    EXPECT_TRUE(
        QTest::qWaitFor([&] { return scratch_.read(worker + "/cmdline").isEmpty(); }, 30'000));

    const auto row = parseCsv(succeed("export --csv - " + file)).at(0);
    EXPECT_EQ(row.at("status"), "cancelled");
    EXPECT_GE(number(row.at("samples")), 2000);
  }
}

TEST_F(Program, AGermanLocaleChangesNoByteOfAFile) {
  succeed("run transpose/tuned --size 50 --iterations 9 -o a.jsonl");
  const QString exporting = "export a.jsonl --png chart.png --csv -";
  const QByteArray csv = succeed(exporting);
  const QByteArray chart = scratch_.read("chart.png");

  ASSERT_EQ(
      QProcess::execute("localedef", {"-i", "de_DE", "-f", "UTF-8", scratch_.path("de_DE.UTF-8")}),
      0);
  extraEnvironment_.insert("LOCPATH", scratch_.path());
  extraEnvironment_.insert("LC_ALL", "de_DE.UTF-8");
  extraEnvironment_.insert("POCL_CACHE_DIR", scratch_.path("kernels"));
  EXPECT_EQ(succeed(exporting), csv);
  EXPECT_EQ(scratch_.read("chart.png"), chart);
  const auto rows =
      parseCsv(succeed("run transpose/tuned --size 50 --iterations 9 --timeout 60.5 --csv -"));
  EXPECT_GT(number(rows.at(0).at("median_ms")), 0);
}

}  // namespace
}  // namespace clferry::test
