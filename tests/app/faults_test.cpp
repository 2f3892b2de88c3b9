// The real program on a real driver that is made to misbehave, and at its limits.

#include <QDirIterator>
#include <QStandardPaths>

#include "core/base/limits.hpp"
#include "core/images/image_file.hpp"
#include "core/images/image_writer.hpp"
#include "tests/app/program.hpp"
#include "tests/support/faulty_driver.hpp"

namespace clferry::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

/// In milliseconds. It is invented, and so can be longer than a test may take on any machine.
constexpr int inventedDelay = 1'000'000;

/// The words of a rule that make the worker's clock jump by that much.
QByteArray invented(const char* word) {
  return " invented " + QByteArray(word) + '=' + QByteArray::number(inventedDelay);
}

class BadDriver : public Program {
 protected:
  /// With a small frame and few samples, unless the arguments say otherwise.
  void run(const QByteArray& faults, QString arguments, int status) {
    if (!arguments.contains("--size")) arguments += " --size 64x48";
    if (!arguments.contains("--iterations")) arguments += " --iterations 3";
    const FaultyDriver driver(faults);
    answer_ = clferry("run --device cpu --csv a.csv -o a.jsonl " + arguments);
    EXPECT_EQ(answer_.status, status) << faults.toStdString() << '\n' << answer_.err << answer_.out;
    rows_ = parseCsv(scratch_.read("a.csv"));
  }

  [[nodiscard]] std::string cell(const std::string& key, const std::string& column) const {
    return rowWith(rows_, "benchmark", key).at(column);
  }
  [[nodiscard]] double figure(const std::string& key, const std::string& column) const {
    return number(cell(key, column));
  }
  [[nodiscard]] std::string outcome(const std::string& key) const {
    return cell(key, "status") + ": " + cell(key, "reason");
  }
  [[nodiscard]] std::ptrdiff_t rowsNotOk() const {
    return std::ranges::count_if(rows_, [](const CsvRow& row) { return row.at("status") != "ok"; });
  }

  Answer answer_;
  std::vector<CsvRow> rows_;
};

TEST_F(BadDriver, ACrashAndAHangCostARowEachAndLeaveNoProcess) {
  extraEnvironment_.insert("TMPDIR", scratch_.path());
  run({}, "tutorial/write-buffer", 0);  // So that no kernel is built against the short timeout.
  run("clEnqueueWriteImage crash; clEnqueueCopyBufferToImage hang",
      "tutorial/write-image tutorial/buffer-to-image tutorial/write-buffer --timeout 5", 1);
  EXPECT_THAT(outcome("tutorial/write-image"), StartsWith("crashed: the worker died"));
  EXPECT_THAT(outcome("tutorial/buffer-to-image"), StartsWith("timed-out: there was no progress"));
  EXPECT_EQ(rowsNotOk(), 2);
  for (QDirIterator process("/proc", {"[0-9]*"}); process.hasNext();) {
    EXPECT_FALSE(scratch_.read(process.next() + "/cmdline").contains(scratch_.path().toUtf8()));
  }
}

TEST_F(BadDriver, ATransferThatStopsIsCaughtAfterFramesHaveGoneRoundTheirPlaces) {
  // The first round fills every place with right results, which must not pass for later ones.
  const QString options = " --frames different --object reused --size 2048 --iterations 300";
  run("clEnqueueReadBuffer drop from=100", "download/buffer-read" + options, 1);
  EXPECT_THAT(outcome("download/buffer-read"), StartsWith("wrong-data"));
  run("clEnqueueWriteBuffer drop from=100", "upload/buffer-write" + options, 1);
  EXPECT_THAT(outcome("upload/buffer-write"), StartsWith("wrong-data"));
}

TEST_F(BadDriver, AFailedListingIsExitThreeWithItsCause) {
  for (const char* faults : {"clGetPlatformIDs crash", "clGetDeviceInfo fail"}) {
    const FaultyDriver driver(faults);
    const Answer answer = clferry("run");
    EXPECT_EQ(answer.status, 3);
    EXPECT_THAT(answer.err,
                AllOf(ContainsRegex("signal 9|clGetDeviceInfo failed"), HasSubstr("clferry doctor"),
                      Not(HasSubstr(".icd.off")), Not(HasSubstr("set aside"))));
  }
}

TEST_F(BadDriver, StalePartialAndShiftedDataGetTheirFirstBadPixelAndNoFigures) {
  for (const auto& [fault, pixel] : {std::pair("drop from=3", "(0, 0)"),
                                     std::pair("halve", "(0, 24)"), std::pair("shift", "(0, 0)")}) {
    run(QByteArray("clEnqueueWriteImage ") + fault, "tutorial/write-image tutorial/write-buffer",
        1);
    EXPECT_THAT(outcome("tutorial/write-image"),
                AllOf(StartsWith("wrong-data"), HasSubstr(std::string("pixel ") + pixel)));
    for (const char* column : {"rank", "gb_per_s", "median_ms"}) {
      EXPECT_EQ(cell("tutorial/write-image", column), "") << column;
    }
    EXPECT_EQ(rowsNotOk(), 1);
  }
}

// By its fifth write the image holds the right frame, and the verifier's poison is lost as well.
TEST_F(BadDriver, ThatStopsWritingCannotHideBehindAnOlderResult) {
  for (const auto& [fault, pixel] : {std::pair("drop", "(0, 0)"), std::pair("halve", "(0, 24)")}) {
    run(QByteArray("clEnqueueWriteImage from=5 ") + fault, "tutorial/write-image --iterations 1",
        1);
    EXPECT_THAT(outcome("tutorial/write-image"),
                AllOf(StartsWith("wrong-data"), HasSubstr(std::string("pixel ") + pixel),
                      HasSubstr("should be overwritten")));
  }
}

TEST_F(BadDriver, ARegionThatLandsARowLateIsWrongData) {
  run("clEnqueueWriteBufferRect shift",
      "upload/*-rect --size 1921x1081 --pitch 8192 --region 640x480+13+7 --object reused", 1);
  EXPECT_THAT(outcome("upload/buffer-rect"), HasSubstr("pixel (13, 7) was never written"));
  EXPECT_EQ(rowsNotOk(), 1);
}

TEST_F(BadDriver, WhatItPrintsIsInTheLogAndNotInTheResults) {
  run("clEnqueueWriteImage print to=3; clGetPlatformIDs print", "tutorial/write-image", 0);
  EXPECT_THAT(answer_.err, AllOf(HasSubstr("from clEnqueueWriteImage"), HasSubstr("from clGetPl")));
  EXPECT_THAT(answer_.out, Not(HasSubstr("run-finished")));
  EXPECT_EQ(cell("tutorial/write-image", "samples"), "3");
}

TEST_F(BadDriver, SpoiltStampsGiveNoDeviceTimeAndAReason) {
  for (const auto& [fault, reason] :
       {std::pair("zero", "were zero"), std::pair("backwards", "ended before they started"),
        std::pair("fail", "CL_OUT_OF_RESOURCES")}) {
    run(QByteArray("clGetEventProfilingInfo ") + fault, "tutorial/write-image stream/serial", 0);
    for (const CsvRow& row : rows_) {
      EXPECT_EQ(row.at("device_median_ms") + row.at("device_gb_per_s"), "");
      EXPECT_THAT(row.at("clock_problem"), HasSubstr(reason));
      EXPECT_GT(number(row.at("median_ms")), 0);
    }
  }
}

TEST_F(BadDriver, WhatTheDeviceLacksIsUnsupportedByName) {
  run("device no-images no-svm", "upload/image-write upload/svm", 0);
  EXPECT_EQ(outcome("upload/image-write"), "unsupported: the device has no images");
  EXPECT_EQ(outcome("upload/svm"), "unsupported: the device has no SVM");
  run("device no-single-channel no-doubles", "tutorial/write-image --pixel f32,f64,rgba8", 0);
  const auto reason = [&](const std::string& pixel) {
    return rowWith(rows_, "case_id", "tutorial/write-image:64x48:" + pixel).at("reason");
  };
  EXPECT_EQ(reason("f32"), "the device has no single-channel image format for f32");
  EXPECT_EQ(reason("f64"), "the device has no doubles");
  EXPECT_EQ(reason("rgba8"), "");
}

TEST_F(BadDriver, TunedKernelsFitAWorkGroupLimitOfOne) {
  run("device group=1", "*/tuned transpose/tiled", 0);
  EXPECT_EQ(rowsNotOk(), 0);
  EXPECT_THAT(cell("transpose/tiled", "variant"), HasSubstr("groups of 1×1"));
}

TEST_F(BadDriver, AnErrorThatWrecksTheContextCostsOneRow) {
  // The second fault meets a stream with commands on their way.
  for (const auto& [fault, key] :
       {std::pair("clEnqueueWriteImage wreck from=5 to=5", "tutorial/write-image"),
        std::pair("clEnqueueNDRangeKernel kernel=copy* wreck from=6 to=6", "stream/overlapped")}) {
    run(fault, QString(key) + " tutorial/write-buffer --iterations 20", 1);
    EXPECT_THAT(outcome(key), ContainsRegex("^error: clEnqueue.* CL_OUT_OF_RESOURCES"));
    EXPECT_EQ(rowsNotOk(), 1);
  }
}

TEST_F(BadDriver, AFaultWhileTuningCostsOneRowAndIsNotRemembered) {
  // The kernels' cache stays where it is, and the tunings go to the scratch folder.
  extraEnvironment_.insert(
      "POCL_CACHE_DIR",
      qEnvironmentVariable(
          "POCL_CACHE_DIR",
          QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) + "/pocl/kcache"));
  extraEnvironment_.insert("XDG_CACHE_HOME", scratch_.path());
  const QString keys = "transpose/tuned tutorial/write-buffer";
  // The frame's own transpose takes the first two launches.
  for (const auto& [fault, status] : {std::pair("drop", "wrong-data"), std::pair("wreck", "error"),
                                      std::pair("crash", "crashed")}) {
    run(QByteArray("clEnqueueNDRangeKernel kernel=transpose* from=3 ") + fault, keys, 1);
    EXPECT_EQ(cell("transpose/tuned", "status"), status);
    EXPECT_EQ(rowsNotOk(), 1);
  }
  const auto tunings = [&] { return QDir(scratch_.path("clferry/tuning")).entryList(QDir::Files); };
  const auto before = tunings().size();
  run("clEnqueueNDRangeKernel kernel=transpose* from=3 to=3 fail", keys, 0);
  EXPECT_EQ(tunings().size(), before);
  // On a busy machine, a run may end its tuning before it has built all four variants.
  for (int runs = 0; runs < 4 && tunings().size() == before; ++runs) run("", keys, 0);
  EXPECT_EQ(tunings().size(), before + 1);
}

TEST_F(BadDriver, AFailedBuildNamesItsOwnError) {
  run("clBuildProgram fail", "transpose/naive transpose/host", 1);
  EXPECT_EQ(outcome("transpose/naive"), "error: clBuildProgram failed with CL_OUT_OF_RESOURCES");
  EXPECT_EQ(cell("transpose/host", "status"), "ok");
}

TEST_F(BadDriver, ADelayShowsInItsOwnCaseAndPhase) {
  const std::vector<std::array<std::string, 3>> places{
      {"clCreateImage", "tutorial/new-image", "allocate_ms"},
      {"clEnqueueWriteImage", "tutorial/write-image", "transfer_ms"},
      {"clEnqueueCopyBufferToImage", "upload/image-via-buffer", "work_ms"},
      {"clEnqueueNDRangeKernel kernel=read_image", "upload/image-write", "first_use_ms"},
      {"clEnqueueReadImage", "round-trip/image-write", "download_ms"},
      {"clEnqueueUnmapMemObject", "download/image-map", "release_ms"}};
  for (const auto& [call, key, phase] : places) {
    SCOPED_TRACE(call);
    run(QByteArray::fromStdString(call) + invented("delay"),
        QString::fromStdString(key) + " tutorial/write-buffer --iterations 5", 0);
    EXPECT_GE(figure(key, phase), inventedDelay);
    EXPECT_GE(figure(key, "median_ms"), figure(key, phase));
    EXPECT_LT(figure("tutorial/write-buffer", "median_ms"), figure(key, phase) / 2);
    for (const char* other :
         {"allocate_ms", "transfer_ms", "work_ms", "first_use_ms", "download_ms", "release_ms"}) {
      if (other == phase || cell(key, other).empty()) continue;
      EXPECT_LT(figure(key, other), figure(key, phase) / 2) << other;
    }
  }
}

TEST_F(BadDriver, TheVerifiersReadsAreNotOnTheClock) {
  // With one sample, the only one is the one that is verified.
  run("clEnqueueReadImage" + invented("delay"), "tutorial/write-image --iterations 1", 0);
  EXPECT_LT(figure("tutorial/write-image", "median_ms"), inventedDelay);
  EXPECT_LT(figure("tutorial/write-image", "cold_ms"), inventedDelay);
}

TEST_F(BadDriver, AnUploadThatIsPutOffIsCountedInTheFirstUse) {
  run("clEnqueueWriteBuffer" + invented("defer"), "upload/buffer-write --iterations 5", 0);
  const std::string key = "upload/buffer-write";
  EXPECT_GE(figure(key, "first_use_ms"), inventedDelay);
  EXPECT_GE(figure(key, "handover_ms"), 0.99 * inventedDelay);  // Less the resident use.
  EXPECT_LT(figure(key, "transfer_ms"), figure(key, "first_use_ms") / 2);
  EXPECT_NE(cell(key, "zero_copy"), "true");
}

TEST_F(BadDriver, AMapThatCopiesNothingHasALatencyAndNoRate) {
  // The delay keeps a real copy far behind the map, however busy the machine is.
  run("clEnqueueReadBuffer" + invented("delay"), "download/buffer-map --size 2000 --object reused",
      0);
  EXPECT_GT(figure("download/buffer-map", "median_ms"), 0);
  EXPECT_EQ(cell("download/buffer-map", "gb_per_s"), "");
  EXPECT_THAT(answer_.out, ContainsRegex("download/buffer-map[^\n]*zero copy"));
}

TEST_F(BadDriver, ANameThatLooksLikeAFormulaOrIsNotUtf8StaysText) {
  run("device name==1+1<b>x\xff\x1b[2J", "tutorial/write-buffer", 0);
  EXPECT_THAT(cell("tutorial/write-buffer", "device"), StartsWith("'=1+1<b>x"));
  EXPECT_THAT(answer_.out, AllOf(HasSubstr("=1+1<b>x"), Not(HasSubstr("\x1b"))));
  EXPECT_EQ(succeed("export a.jsonl --csv -"), scratch_.read("a.csv"));
}

TEST_F(Program, AFullDiskOrAReadOnlyFolderGetsAMessageAndCostsNoResult) {
  const QString run = "run copy/memcpy --size 8 --iterations 3 ";
  const Answer full = clferry(run + "-o a.jsonl --csv /dev/full");
  EXPECT_EQ(full.status, 2);
  EXPECT_THAT(full.err, HasSubstr("has room"));
  EXPECT_THAT(full.out, HasSubstr("copy/memcpy"));

  scratch_.write("old.csv", "older");
  {
    const FullDisk disk(100);
    EXPECT_EQ(clferry("export a.jsonl --csv old.csv").status, 2);
  }
  EXPECT_EQ(scratch_.read("old.csv"), "older");

  // Not even root may write here.
  const Answer readOnly = clferry(run + "-o /proc/a.jsonl");
  EXPECT_EQ(readOnly.status, 2);
  EXPECT_THAT(readOnly.err, HasSubstr("a folder that you may write to"));
}

TEST_F(Program, WhatIsPastALimitIsRefusedBeforeAnyObjectIsMade) {
  const auto sparse = [&](const QString& name, const QByteArray& start, Bytes size) {
    ASSERT_TRUE(QFile::resize(scratch_.write(name, start), static_cast<qint64>(size)));
  };
  succeed("phantom --size 8 -o p.png");
  sparse("long.png", scratch_.read("p.png"), limits::imageFileBytes + 1);
  sparse("long.jsonl", "{", limits::runFileBytes + 1);
  sparse("long.raw", "1", Bytes{32} << 30);
  const std::vector<std::pair<QString, std::string>> ways{
      {"run --size 65537x1", "from 1 to 65536"},
      {"run --size 65536 --pixel f64", "at once; the largest square that fits is 362"},
      {"run --size 513", "at most 1 MiB at once; the largest square that fits is 512"},
      {"run --size 64..1024", "the largest square that fits is 512"},
      {"run --iterations 10000001", "from 1 to 10000000"},
      {"run * --size 1..256 --pixel u8,u16,f32 --object new,reused", "over 2,000 cases"},
      {"run --input long.png", "limit of 4 GiB"},
      {"run --input long.raw --size 65536 --pixel f64", "limit of 16 GiB"},
      {"export long.jsonl", "4 GiB"},
  };
  // Had it gone on to allocate, a row would have crashed, and the status would be 1.
  const FaultyDriver driver("device allocation=1048576; clCreateBuffer crash; clCreateImage crash");
  for (const auto& [arguments, way] : ways) {
    const Answer answer = clferry(arguments);
    EXPECT_EQ(answer.status, 2) << arguments.toStdString();
    EXPECT_THAT(answer.err, HasSubstr(way));
  }
}

TEST_F(Program, RawDataIsReadWithAStatedSizeAndType) {
  const Frame image = noise({{64, 48}, PixelType::u16});
  writeImage(scratch_.path("a.raw"), image);
  succeed("transpose a.raw b.tif --size 64x48 --pixel u16");
  EXPECT_EQ(readImage(scratch_.path("b.tif")).frame, transposeOf(image));
  scratch_.write("big.dat", "\x01\x02");
  succeed("transpose big.dat b.png --size 1 --pixel u16 --big-endian");
  EXPECT_EQ(readImage(scratch_.path("b.png")).frame.value(0, 0), 0x0102);

  const QString run = "run copy/memcpy --iterations 1 --csv - --input a.raw ";
  const CsvRow row = parseCsv(succeed(run + "--size 64x48 --pixel u16")).at(0);
  EXPECT_EQ(row.at("case_id") + " " + row.at("input"), "copy/memcpy:64x48:u16 a.raw");
  for (const auto& [options, way] :
       {std::pair("",
                  "needs both --size WxH and --pixel TYPE; its 6,144 bytes would fit 64×48 u16"),
        std::pair("--size 64x48", "needs both"),
        std::pair("--size 64x48 --pixel f32", "would fit 64×48 u16, 64×24 f32"),
        std::pair("--size 8,16 --pixel u8", "give no list")}) {
    const Answer answer = clferry(run + options);
    EXPECT_EQ(answer.status, 2);
    EXPECT_THAT(answer.err, HasSubstr(way));
  }
}

}  // namespace
}  // namespace clferry::test
