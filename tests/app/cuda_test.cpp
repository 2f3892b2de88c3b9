// CUDA's routes on the host's stand-in for its driver. `scripts/figures card-shapes` runs them on a
// card.

#include <QFile>

#include "tests/app/program.hpp"
#include "tests/support/full.hpp"

namespace clferry::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class WithCuda : public Program {
 protected:
  void SetUp() override {
    for (const char* name : {"libcuda.so.1", "libnvrtc.so"})
      ASSERT_TRUE(QFile::link(CLFERRY_HOST_CUDA, scratch_.path(name)));
    extraEnvironment_.insert("LD_LIBRARY_PATH", scratch_.path());
    extraEnvironment_.insert("LD_PRELOAD", qgetenv("LD_PRELOAD") + " " CLFERRY_HOST_CUDA);
  }

  [[nodiscard]] auto casesOf(const QString& arguments) const {
    auto rows = parseCsv(QByteArray::fromStdString(
        clferry("run --size 131x67 --iterations 3 --csv - " + arguments).out));
    std::erase_if(rows, [](const auto& row) { return row.at("role") != "case"; });
    return rows;
  }
};

TEST_F(WithCuda, EveryTransferIsRightAndHasBothClocks) {
  auto rows = casesOf("*load/cuda-* --pixel u8,f32 --object new,reused --frames same");
  const QString different = full() ? "--pixel u8,f32 --object new,reused" : "--object reused";
  std::ranges::copy(casesOf("*load/cuda-* --frames different " + different),
                    std::back_inserter(rows));
  EXPECT_EQ(rows.size(), full() ? 32U : 20U);
  for (const auto& row : rows) {
    EXPECT_EQ(row.at("status"), "ok") << row.at("case_id") << ": " << row.at("reason");
    EXPECT_GT(std::stod(row.at("device_median_ms")), 0);
    EXPECT_GE(std::stod(row.at("median_ms")), std::stod(row.at("transfer_ms")));
  }
}

TEST_F(WithCuda, AKernelThatDoesNothingMeetsTheVerifier) {
  const auto rows = casesOf("transpose/cuda sample/cuda-texture");
  EXPECT_EQ(rows.size(), 2U);
  for (const auto& row : rows) EXPECT_EQ(row.at("status"), "wrong-data") << row.at("reason");
}

TEST_F(WithCuda, NoRouteOfItsIsAdvised) {
  EXPECT_THAT(succeed("devices --json").toStdString(), HasSubstr(R"("cuda":true)"));
  const std::string advice = advise("--size 37x23 --direction up --frames same --json");
  EXPECT_THAT(advice, HasSubstr("upload/buffer-pinned"));
  EXPECT_THAT(advice, Not(HasSubstr("/cuda-")));
}

}  // namespace
}  // namespace clferry::test
