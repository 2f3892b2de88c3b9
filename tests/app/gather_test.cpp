// clferry lesson --gather

#include <QDir>
#include <QStringEncoder>

#include "core/lessons/class/hand_in.hpp"
#include "tests/app/program.hpp"

namespace clferry {
namespace {

class Gather : public test::Program {
 protected:
  static constexpr auto yes = Ruling::holds;
  static constexpr auto no = Ruling::doesNotHold;

  void SetUp() override { ASSERT_TRUE(QDir(scratch_.path()).mkpath("class/late")); }

  /// Its machine finds that the first claim holds, and the second as `second` says.
  static HandIn workOf(const std::string& student, Ruling predicted, Ruling second, double ms) {
    const HandIn::Time own{"yours", "Yours", "Transpose", Outcome::ok, Millis(ms), true};
    const HandIn::Time tuned{"tuned", "Tuned", "Transpose", Outcome::ok, Millis(2)};
    return {.lesson = "mine",
            .title = "Mine",
            .question = "Why?",
            .claims = {"It is right.", "It is fast."},
            .student = student,
            .time = "2001-01-01T10:00:00.000Z",
            .answer = "Because.",
            .predictions = {yes, predicted},
            .runs = {{"A CPU", "size 64", {yes, second}, {own, tuned}}}};
  }

  static QByteArray pageOf(const HandIn& work) {
    return QByteArray::fromStdString(withData("<html></html>\n", work));
  }

  /// On one line, with single spaces.
  std::string report(const QString& more = {}) {
    return succeed("lesson --gather class " + more).simplified().toStdString();
  }

  std::vector<test::CsvRow> marks(const QString& more = {}) {
    return test::parseCsv(succeed("lesson --gather class --csv - " + more));
  }
};

TEST_F(Gather, CountsPredictionsAgainstEachStudentsOwnVerdictAndRanksTheKernels) {
  scratch_.write("class/a.html", pageOf(workOf("Student 10", yes, no, 8)));
  scratch_.write("class/b.html", pageOf(workOf("Student 2", yes, Ruling::inconclusive, 1)));
  HandIn wrong = workOf("Student 3", no, no, 4);
  wrong.runs.push_back(wrong.runs[0]);
  wrong.runs[1].times[0] = {"yours", "Yours", "Transpose", Outcome::wrongData, {}, true};
  scratch_.write("class/late/c.html", pageOf(wrong));

  const std::string said = report();
  for (const char* part :
       {"3 hand-ins of “Mine”: 4 of 5 decided predictions were right, and claim 2 surprised 1 "
        "student.",
        "It is fast. 2 yes, 1 no 2 no, 1 open 1 of 2", "Yours 3 1.00 ms 4.00 ms 8.00 ms"})
    EXPECT_THAT(said, testing::HasSubstr(part));
  EXPECT_THAT(said, testing::ContainsRegex("Student 2 1.00 ms 2.00 ms 2.0× faster.*"
                                           "Student 10 8.00 ms 2.00 ms 4.0× slower.*"
                                           "Student 3 wrong-data"));
  const auto rows = marks();
  ASSERT_EQ(rows.size(), 3U);
  EXPECT_EQ(rows[2].at("student") + " " + rows[2].at("kernel_ratio"), "Student 10 4");
  EXPECT_EQ(rows[2].at("prediction_2") + "/" + rows[2].at("verdict_2"), "holds/does not hold");
  EXPECT_EQ(rows[1].at("file") + " " + rows[1].at("predictions_right"), "late/c.html 2");
}

TEST_F(Gather, MachinesThatMeasuredTheSameCaseShareItsRowWhoeverComesBetween) {
  for (const int student : {1, 2, 3}) {
    HandIn work = workOf("Student " + std::to_string(student), yes, no, student);
    work.runs[0].times[0].label = student == 2 ? "Radius 5" : "Radius 3";
    scratch_.write(QString("class/%1.html").arg(student), pageOf(work));
  }
  EXPECT_THAT(report(), testing::HasSubstr("Radius 3 2 1.00 ms 2.00 ms 3.00 ms"));
}

TEST_F(Gather, ARealHandInIsNamedAfterItsStudentWhoseTextStaysText) {
  succeed(
      "lesson sampling --size 32 --iterations 3 --predict y- --html class "
      "--student \"=1+1 <b>/\" --answer \"@SUM(1) </data><script>\"");
  const QByteArray page = scratch_.read("class/=1+1 b - sampling.html");
  ASSERT_FALSE(page.isEmpty());
  const test::CsvRow row = marks("--html class/all.html").at(0);
  EXPECT_EQ(row.at("student"), "'=1+1 <b>/");
  EXPECT_EQ(row.at("answer"), "'@SUM(1) </data><script>");
  EXPECT_EQ(row.at("settings"), "size 32, 3 iterations");
  EXPECT_TRUE(scratch_.read("class/all.html").contains("&lt;/data&gt;&lt;script&gt;"));

  scratch_.write("class/cut.html", page.left(page.size() / 2));
  const std::string again = report("--html class/all.html");
  EXPECT_THAT(again, testing::HasSubstr("all.html It is not a hand-in."));
  EXPECT_THAT(again, testing::HasSubstr("cut.html It is cut short"));
  const test::Answer over =
      clferry("lesson --gather class --html \"class/=1+1 b - sampling.html\"");
  EXPECT_EQ(over.status, 2);
  EXPECT_EQ(scratch_.read("class/=1+1 b - sampling.html"), page);
}

TEST_F(Gather, WhatCannotCountIsListedWithTheReason) {
  HandIn work = workOf("Student 1", yes, no, 1);
  const QByteArray page = pageOf(work);
  scratch_.write("class/early.html", page);
  work.time = "2001-01-01T11:00:00.000Z";
  work.student = "student  1";
  scratch_.write("class/later.html", pageOf(work));
  scratch_.write("class/later (1).html", pageOf(work));
  scratch_.write("class/damaged.html", QByteArray(page).replace(page.size() / 2, 2, "AA"));
  scratch_.write("class/newer.html", QByteArray(page).replace("in:1:", "in:2:"));
  work.predictions.pop_back();
  scratch_.write("class/odd.html", pageOf(work));
  scratch_.write("class/empty.html", "");
  scratch_.write("class/all.zip", "PK");
  scratch_.write("class/old.html", scratch_.read(CLFERRY_FIXTURES "/hand-in-0.html"));

  const std::string said = report();
  for (const char* part :
       {"1 hand-in of", "early.html A later hand-in has the same name; later.html counts.",
        "later (1).html It is a copy; later.html counts.", "damaged.html Its data is damaged",
        "odd.html Its data is damaged", "newer.html A newer clferry made it",
        "empty.html The file is empty", "all.zip It is an archive",
        "old.html An older clferry made it"})
    EXPECT_THAT(said, testing::HasSubstr(part));
  EXPECT_THAT(report("--no-names"), testing::Not(testing::ContainsRegex("html|zip|student 1")));
}

TEST_F(Gather, AReleasedHandInIsReadHoweverItWasSavedAgain) {
  const QByteArray page = scratch_.read(CLFERRY_FIXTURES "/hand-in-1.html");
  QStringEncoder wide(QStringEncoder::Utf16, QStringEncoder::Flag::WriteBom);
  for (const QByteArray& saved :
       {page, QByteArray(page).replace("\n", "\r\n"), QByteArray(wide(QString::fromUtf8(page)))}) {
    scratch_.write("class/upload_1234", saved);
    const test::CsvRow row = marks().at(0);
    EXPECT_EQ(row.at("student") + ": " + row.at("answer"), "Student 1: Größe matters.");
    EXPECT_EQ(row.at("prediction_2"), "does not hold");
  }
}

TEST_F(Gather, BadInputNamesTheWayOutAndReplacesNothing) {
  scratch_.write("marks.csv", "kept");
  for (const auto& [arguments, wayOut] :
       {std::pair{"--gather nowhere", "name the one with the hand-ins"},
        {"--gather class --csv marks.csv", "put the pages that the students exported there"},
        {"sampling --gather class", "excludes"},
        {"sampling --csv marks.csv", "requires --gather"}}) {
    const test::Answer answer = clferry(QString("lesson ") + arguments);
    EXPECT_EQ(answer.status, 2) << arguments;
    EXPECT_THAT(answer.err, testing::HasSubstr(wayOut));
  }
  EXPECT_EQ(scratch_.read("marks.csv"), "kept");
}

}  // namespace
}  // namespace clferry
