// The real program on drivers that get a tuned kernel wrong, build it slowly, or are strict.

#include <QStandardPaths>

#include "core/images/image_file.hpp"
#include "core/images/image_writer.hpp"
#include "tests/app/program.hpp"
#include "tests/support/faulty_driver.hpp"

namespace clferry::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class OtherDriver : public Program {
 protected:
  /// The kernels' cache stays where it is, and the tunings go to the scratch folder.
  void SetUp() override {
    const QString cache = QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation);
    extraEnvironment_.insert("POCL_CACHE_DIR",
                             qEnvironmentVariable("POCL_CACHE_DIR", cache + "/pocl/kcache"));
    extraEnvironment_.insert("XDG_CACHE_HOME", scratch_.path());
  }

  void run(const QByteArray& faults, QString arguments, int status = 0) {
    if (!arguments.contains("--size")) arguments += " --size 131x67";
    const FaultyDriver driver(faults);
    answer_ = clferry("run --device cpu --iterations 2 --csv a.csv -o a.jsonl " + arguments);
    EXPECT_EQ(answer_.status, status) << faults.toStdString() << '\n' << answer_.err << answer_.out;
  }

  [[nodiscard]] std::string cell(const std::string& key, const std::string& column) const {
    return rowWith(parseCsv(scratch_.read("a.csv")), "benchmark", key).at(column);
  }

  Answer answer_;
};

TEST_F(OtherDriver, WhereNoVariantIsRightAPlainKernelIsUsedAndNamed) {
  run("clEnqueueNDRangeKernel kernel=*_cpu drop", "*/tuned convolve/via-transpose");
  for (const char* key :
       {"copy/tuned", "transpose/tuned", "convolve/tuned", "convolve/via-transpose"}) {
    EXPECT_EQ(cell(key, "status"), "ok") << key;
    EXPECT_THAT(cell(key, "variant"), HasSubstr("plain form")) << key;
  }
}

TEST_F(OtherDriver, AVariantThatFailsOrWrecksTheContextLeavesThePlainKernel) {
  for (const char* faults : {"clBuildProgram options=*TILE_WIDTH* fail",
                             "clEnqueueNDRangeKernel kernel=transpose_cpu wreck"}) {
    run(faults, "transpose/tuned");
    EXPECT_THAT(cell("transpose/tuned", "variant"), StartsWith("plain form"));
  }
}

TEST_F(OtherDriver, TheTransposeCommandIsExactWhereOnlyThePlainKernelIs) {
  const Frame image = noise({{131, 67}, PixelType::u16});
  writeImage(scratch_.path("in.tif"), image);
  for (const char* fault : {"drop", "wreck", "crash"}) {
    const FaultyDriver driver(QByteArray("clEnqueueNDRangeKernel kernel=transpose_cpu ") + fault);
    const QString output = QString(fault) + ".tif";
    const Answer answer = clferry("transpose --device cpu in.tif " + output);
    ASSERT_EQ(answer.status, 0) << fault << '\n' << answer.err;
    EXPECT_EQ(readImage(scratch_.path(output)).frame, transposeOf(image));
  }
}

TEST_F(OtherDriver, AFirstVariantWhoseBuildOutlastsTheTimeoutCostsOnlyItself) {
  // So that no kernel is built against the short timeout, even if a busy machine cuts a tuning
  // short.
  for (int runs = 0; runs < 2; ++runs) run("clBuildProgram options=*PLACES=4* fail", "copy/tuned");
  run("clBuildProgram options=*PLACES=4* hang", "copy/tuned --timeout 3 --size 259x131");
  EXPECT_EQ(cell("copy/tuned", "samples"), "2");
  EXPECT_THAT(cell("copy/tuned", "variant"), HasSubstr("2 places at once"));
  EXPECT_THAT(answer_.err, AllOf(HasSubstr("4 places at once"), HasSubstr("no progress")));
  EXPECT_EQ(succeed("export a.jsonl --csv -"), scratch_.read("a.csv"));
}

TEST_F(OtherDriver, ABuildThatDiesCostsOnlyItsVariantAndOnlyOnce) {
  run("clBuildProgram options=*WIDTH=128*HEIGHT=128* crash", "transpose/tuned");
  EXPECT_THAT(cell("transpose/tuned", "variant"),
              AllOf(StartsWith("CPU form"), Not(HasSubstr("128×128"))));
  EXPECT_EQ(QByteArray::fromStdString(answer_.err).count("128×128"), 1) << answer_.err;
  EXPECT_EQ(scratch_.read("a.jsonl").count(R"("kind":"frame")"), 1);
}

TEST_F(OtherDriver, ABufferOverHostMemoryIsWholeCacheLines) {
  run("device whole-lines", "*/buffer-use-host-ptr --object new,reused --host-offset 0,4092");
}

TEST_F(OtherDriver, NothingIsWrittenThroughAMappingForReading) {
  run("device guarded-maps", "download/buffer-map download/buffer-use-host-ptr --object reused");
}

TEST_F(OtherDriver, AMappedResultIsStillPoisoned) {
  run("clEnqueueCopyBuffer from=2 drop", "download/buffer-map --object reused", 1);
  EXPECT_THAT(cell("download/buffer-map", "reason"), HasSubstr("was never written"));
}

TEST_F(OtherDriver, ARefusedReadIntoAPixelBufferIsUnsupported) {
  // Only the pixel buffer is off a page boundary. Malloc might put a smaller one on one by chance.
  run("clEnqueueReadBuffer unaligned fail", "display/readback --size 3000");
  EXPECT_EQ(cell("display/readback", "status"), "ok");
  EXPECT_EQ(cell("display/pixel-buffer", "status"), "unsupported");
  EXPECT_THAT(cell("display/pixel-buffer", "reason"), HasSubstr("mapped pixel buffer"));

  run("clEnqueueReadBuffer fail", "display/pixel-buffer", 1);
  EXPECT_EQ(cell("display/pixel-buffer", "status"), "error");
}

TEST_F(OtherDriver, KernelsNeedNo64BitIntegers) {
  run("device embedded", "upload/buffer-write transpose/tuned --pixel rgba32f");
  EXPECT_THAT(cell("transpose/tuned", "variant"), StartsWith("CPU form"));
}

}  // namespace
}  // namespace clferry::test
