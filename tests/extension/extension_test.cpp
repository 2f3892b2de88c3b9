// A clferry that has one more setting and one more workload, and no other change.

#include <QLineEdit>

#include "tests/app/program.hpp"
#include "tests/support/window_driver.hpp"

namespace clferry::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class Extended : public Program {
 protected:
  Extended() { program_ = CLFERRY_EXTENDED_PROGRAM; }
  const QString run_ = "run --device cpu --size 37x23 --iterations 2 --csv - ";
};

TEST_F(Extended, ASettingHasItsOptionHelpIdJsonAndColumn) {
  EXPECT_THAT(succeed("run --help").toStdString(),
              testing::ContainsRegex("--weight N,... +The mirror image's share.*; default 50"));
  const QByteArray csv = succeed(run_ + "blend/buffer --weight 50,25 -o a.jsonl");
  const auto rows = parseCsv(csv);
  EXPECT_EQ(rowWith(rows, "case_id", "blend/buffer:37x23:f32").at("weight"), "50");
  EXPECT_EQ(rowWith(rows, "case_id", "blend/buffer:37x23:f32:weight=25").at("weight"), "25");
  EXPECT_EQ(rowWith(rows, "benchmark", "copy/enqueue").at("weight"), "");
  EXPECT_THAT(scratch_.read("a.jsonl").toStdString(), HasSubstr(R"("weight":25)"));
  EXPECT_EQ(succeed("export a.jsonl --csv -"), csv);

  EXPECT_THAT(clferry(run_ + "blend/buffer --weight 101").err, HasSubstr("from 0 to 100"));
  EXPECT_THAT(clferry(run_ + "copy/enqueue --weight 1").err, HasSubstr("such as blend/buffer"));
  EXPECT_THAT(succeed("export " CLFERRY_FIXTURES "/format-1.jsonl --csv -").toStdString(),
              HasSubstr(",weight"));
}

TEST_F(Extended, ALessonSetsAndChangesTheSetting) {
  scratch_.write("mine.toml", R"(title = "Blend"
question = "Does the weight matter?"
options = "--size 32 --iterations 2 --weight 10"
[diagram]
host = ["Array"]
device = ["Buffer"]
routes = ["Write: Array > Buffer"]
[cases]
a = "blend/buffer"
b = "blend/buffer --weight 90"
[[claim]]
says = "It does not."
tests = ["a = b"]
)");
  succeed("lesson mine.toml --device cpu --json --weight 20 --time-limit 2 -o a.jsonl");
  EXPECT_THAT(succeed("export a.jsonl --csv -").toStdString(),
              AllOf(HasSubstr(":weight=20"), HasSubstr(":weight=90")));
}

TEST_F(Extended, AWorkloadIsHeldAgainstItsOwnReferenceAndCountsItsOwnBytes) {
  const auto rows = parseCsv(succeed(run_ + "blend/buffer --weight 30 --pixel f32,u8,rgba8"));
  const auto row = rowWith(rows, "case_id", "blend/buffer:37x23:f32:weight=30");
  EXPECT_EQ(row.at("bytes"), std::to_string(3 * 37 * 23 * 4));
  EXPECT_LT(std::stod(row.at("max_error")), 1e-5);
  EXPECT_GT(std::stod(row.at("share_of_limit")), 0);
}

TEST_F(Extended, EveryResultIsVerifiedAndAPhaseGetsAColumn) {
  const auto rows = parseCsv(QByteArray::fromStdString(clferry(run_ + "twice/*").out));
  EXPECT_GT(std::stod(rowWith(rows, "benchmark", "twice/right").at("spread_ms")), 0);
  EXPECT_THAT(rowWith(rows, "benchmark", "twice/unwritten").at("reason"),
              AllOf(HasSubstr("result 2"), HasSubstr("never written")));
  EXPECT_THAT(rowWith(rows, "benchmark", "twice/missing").at("reason"),
              HasSubstr("did not deliver"));
}

TEST_F(Window, HasAFieldForANewSettingAndAnExperimentForANewFamily) {
  open(CLFERRY_EXTENDED_WORKER);
  pick("experiment", "Blend");
  type("size", "32");
  type("iterations", "2");
  click("advanced");
  find<QLineEdit>("weight").setText("101");
  click("run");
  EXPECT_THAT(text("bannerText"), HasSubstr("from 0 to 100"));
  find<QLineEdit>("weight").setText("25");
  runToEnd();
  EXPECT_EQ(cell("Blend", "Samples"), "2");
  open(CLFERRY_EXTENDED_WORKER);
  EXPECT_EQ(find<QLineEdit>("weight").text(), "25");
}

}  // namespace
}  // namespace clferry::test
