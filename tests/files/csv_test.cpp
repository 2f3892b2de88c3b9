#include <QBuffer>

#include <gmock/gmock.h>

#include "core/storage/csv/csv_tables.hpp"
#include "tests/support/scratch.hpp"

namespace clferry {
namespace {

using test::number;

std::vector<test::CsvRow> rowsOf(void (*write)(QIODevice&, NamedRuns), const Run& run) {
  QBuffer buffer;
  buffer.open(QIODevice::WriteOnly);
  write(buffer, std::array{NamedRun(std::make_shared<Run>(run))});
  return test::parseCsv(buffer.data());
}

test::InventedRun twoCases(const std::string& deviceName = "Invented") {
  DeviceInfo device = test::inventedDevice();
  device.name = deviceName;
  test::InventedRun run({test::inventedCase("upload/a"), test::inventedCase("upload/b")}, device);
  return run.steady(0, 2).rounds(1, {1}).end(1, Outcome::wrongData, "a, \"b\"\nc");
}

TEST(Csv, HasThePromisedColumnsWithTheRightValues) {
  const auto row = rowsOf(writeResultsCsv, twoCases().run()).at(0);
  const test::CsvRow promised{{"case_id", "upload/a:1000x1000:f32"},
                              {"benchmark", "upload/a"},
                              {"role", "case"},
                              {"device", "Invented"},
                              {"width", "1000"},
                              {"height", "1000"},
                              {"pixel", "f32"},
                              {"object", ""},
                              {"status", "ok"},
                              {"reason", ""},
                              {"samples", "30"},
                              {"median_ms", "2"},
                              {"mean_ms", "2"},
                              {"cold_ms", "100"},
                              {"device_median_ms", "1"},
                              {"bytes", "4000000"},
                              {"gb_per_s", "2"},
                              {"device_gb_per_s", "4"}};
  EXPECT_THAT(row, testing::IsSupersetOf(promised));
  EXPECT_LT(number(row.at("ci_low_ms")), 2);
  EXPECT_GT(number(row.at("ci_high_ms")), 2);
}

TEST(Csv, AWrongResultHasItsReasonAndEmptyCells) {
  const auto row = rowsOf(writeResultsCsv, twoCases().run()).at(1);
  EXPECT_EQ(row.at("status"), "wrong-data");
  EXPECT_EQ(row.at("reason"), "a, \"b\"\nc");
  for (const char* column : {"median_ms", "gb_per_s", "device_gb_per_s", "cold_ms", "rank"}) {
    EXPECT_EQ(row.at(column), "") << column;
  }
}

TEST(Csv, TextThatLooksLikeAFormulaStaysText) {
  for (const std::string text : {"=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1"}) {
    EXPECT_EQ(rowsOf(writeResultsCsv, twoCases(text).run()).at(0).at("device"), "'" + text);
  }
  EXPECT_EQ(rowsOf(writeResultsCsv, twoCases("a=b").run()).at(0).at("device"), "a=b");
}

TEST(Csv, SamplesAreNumberedWithTheirRounds) {
  const auto rows = rowsOf(writeSamplesCsv, twoCases().run());
  ASSERT_EQ(rows.size(), 30U) << "the wrong case has none";
  EXPECT_THAT(rows[3],
              testing::IsSupersetOf(test::CsvRow{
                  {"round", "2"}, {"sample", "4"}, {"wall_ms", "1.98"}, {"allocate_ms", ""}}));
}

}  // namespace
}  // namespace clferry
