#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include "tests/app/program.hpp"

namespace clferry {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

using LessonProgram = test::Program;

TEST_F(LessonProgram, AllSevenRunAndJudgeEveryClaimBesideTheRecordings) {
  const QJsonArray lessons = QJsonDocument::fromJson(succeed("lesson --json")).array();
  ASSERT_EQ(lessons.size(), 8);
  for (const auto& entry : lessons) {
    const QJsonValue lesson = entry;
    const QString name = lesson["name"].toString();
    SCOPED_TRACE(name.toStdString());
    const QJsonDocument sheet = QJsonDocument::fromJson(
        succeed("lesson " + name + " --device cpu --size 96x80 --iterations 3 --json"));
    EXPECT_EQ(sheet["runs"][0]["origin"], "live");
    EXPECT_EQ(sheet["runs"][2]["origin"], "recording");
    const QJsonArray claims = sheet["runs"][0]["claims"].toArray();
    EXPECT_GE(claims.size(), 2);
    for (const auto& judged : claims) {
      const QJsonValue claim = judged;
      EXPECT_THAT(claim["evidence"][0].toString().toStdString(),
                  AllOf(Not(""), Not(HasSubstr("this run"))));
    }
  }
}

TEST_F(LessonProgram, RecordingsNeedNoDriverAndATeachersTextStaysTextOnThePage) {
  const test::OnlyDriver none;
  scratch_.write("mine.toml",
                 succeed("lesson sampling --source").replace("Plain and interpolated", "<b>x</b>"));
  const test::Answer live = clferry("lesson mine.toml");
  EXPECT_EQ(live.status, 3);
  EXPECT_THAT(live.err, HasSubstr("--recorded"));

  EXPECT_THAT(succeed("lesson mine.toml --recorded --predict y- --student <i>A --html page.html")
                  .toStdString(),
              AllOf(HasSubstr("Recorded GPU: NVIDIA"), HasSubstr("Your prediction: holds"),
                    Not(HasSubstr("Your run"))));
  EXPECT_THAT(scratch_.read("page.html").toStdString(),
              AllOf(HasSubstr("&lt;b&gt;x"), HasSubstr("&lt;i&gt;A"), Not(HasSubstr("<b>x")),
                    HasSubstr("Recording · driver")));
}

TEST_F(LessonProgram, AStudentsOwnKernelIsJudgedAndHandedIn) {
  succeed("kernel --starter transpose");
  scratch_.write("mine.cl", scratch_.read("transpose.cl").replace("x < width", "x < width - 1"));
  const auto answer = clferry(
      "lesson your-transpose --kernel mine.cl --size 70x50 --iterations 2 --html page.html");
  EXPECT_EQ(answer.status, 1);
  EXPECT_THAT(answer.out, testing::ContainsRegex("Your edited kernel.*: does not hold"));
  EXPECT_TRUE(scratch_.read("page.html").contains("x &lt; width - 1"));
}

TEST_F(LessonProgram, BadInputNamesTheWayOut) {
  for (const auto& [arguments, wayOut] :
       {std::pair{"lesson seven-ways", "'clferry lesson' lists"},
        {"lesson sampling --predict yny", "each of the 2 claims"},
        {"lesson sampling --size 64,128", "one value for each option"},
        {"lesson sampling --radius 3", "no case of this lesson takes"},
        {"lesson sampling --object reused", "no case of this lesson takes"},
        {"lesson sampling --json --html -", "only one output"},
        {"lesson sampling -o -", "name a file"},
        {"lesson --source", "name a lesson"},
        {"lesson sampling --recorded --size 64", "leave out one"}}) {
    const test::Answer answer = clferry(arguments);
    EXPECT_EQ(answer.status, 2) << arguments;
    EXPECT_THAT(answer.err, HasSubstr(wayOut));
    EXPECT_EQ(answer.out, "");
  }
}

}  // namespace
}  // namespace clferry
