#include "core/lessons/lesson_report.hpp"

#include <QStringList>

#include "core/analysis/results/result_table.hpp"

namespace clferry {
namespace {

using report::Content;
using report::Heading;
using report::Tone;

// Ticks, crosses and colours are for the prediction alone: a claim that fails is no fault.
report::Cell rulingCell(const Judgement& judgement) {
  constexpr auto marks = names("● ", "? ", "– ", "○ ");
  const bool decided = judgement.ruling == Ruling::holds || judgement.ruling == Ruling::doesNotHold;
  const std::string_view mark = marks.at(static_cast<std::size_t>(judgement.ruling));
  return {std::string(judgement.borderline ? "≈ " : mark).append(judgement.verdict()),
          decided ? Tone::plain : Tone::quiet};
}

report::Document paragraphsOf(const std::string& text) {
  report::Document document;
  for (const QString& paragraph : QString::fromStdString(text).split("\n\n"))
    document.say(paragraph.toStdString());
  return document;
}

report::Details sourcesOf(const Worksheet& sheet) {
  report::Details sources;
  for (const JudgedRun& judged : sheet.runs)
    sources.lines.push_back({judged.heading(), judged.provenance()});
  return sources;
}

/// Marked by the first run, where that decides it. Empty if none was made.
report::Cell predictionCell(const Worksheet& sheet, std::size_t claim) {
  const auto predicted = sheet.prediction(claim);
  if (!predicted) return {};
  Score score;
  if (!sheet.runs.empty()) score.add(predicted, sheet.runs.front().judgements[claim].ruling);
  const std::string words(name(*predicted));
  if (score.decided == 0) return {words};
  return score.right > 0 ? report::Cell{words + " ✓ right", Tone::good}
                         : report::Cell{words + " ✗ wrong", Tone::bad};
}

}  // namespace

report::Document questionOf(const Lesson& lesson) {
  report::Document document;
  document.sayAll({lesson.title, lesson.question});
  document.append(paragraphsOf(lesson.introduction));
  report::Table trips{{{.title = {}, .content = Content::name}}};
  for (const Diagram::Trip& trip : lesson.diagram.trips)
    trips.addTexts({"  " + describe(trip, lesson.diagram)});
  document.add(std::move(trips));
  return document;
}

report::Table verdictsOf(const Worksheet& sheet) {
  report::Columns<std::size_t> columns{
      {{"Claim", {}, Content::sentence},
       [&](std::size_t claim) { return sheet.lesson.claims[claim].says; }},
      {{"Your prediction", {}, Content::name},
       [&](std::size_t claim) { return predictionCell(sheet, claim); }}};
  for (const JudgedRun& judged : sheet.runs) {
    columns.emplace_back(report::Column{judged.heading(), {}, Content::name},
                         [&](std::size_t claim) { return rulingCell(judged.judgements[claim]); });
  }
  report::Table table = tableWith(columns);
  for (std::size_t claim = 0; claim < sheet.lesson.claims.size(); ++claim)
    table.add(rowOf(columns, claim, claim));
  if (sheet.score().empty()) table.removeColumns({"Your prediction"});
  return table;
}

report::Document evidenceFor(const Worksheet& sheet, std::size_t claim) {
  report::Table table{
      {{{}, {}, Content::name}, {{}, {}, Content::name}, {{}, {}, Content::sentence}}};
  for (const JudgedRun& judged : sheet.runs) {
    const Judgement& judgement = judged.judgements.at(claim);
    report::Row row{{{judged.heading()}, rulingCell(judgement)}};
    for (const std::string& line : judgement.evidence) {
      row.cells.push_back({report::sentenceOf(line)});
      table.add(std::exchange(row, {std::vector<report::Cell>(2)}));
    }
  }
  report::Document document = paragraphsOf(sheet.lesson.claims.at(claim).why);
  document.add(std::move(table));
  return document;
}

report::Document figuresOf(const JudgedRun& judged) {
  report::Table table = groupedTable(resultColumns(judged.results), judged.results);
  // A lesson may have numbers of its own for its cases, and its tables must fit a projector.
  table.removeColumns({"#", "Device time", "Samples"});
  return {{Heading{judged.heading(), Heading::Level::subsection},
           report::Text{{judged.provenance()}, Tone::quiet}, std::move(table)}};
}

report::Document summaryOf(const Worksheet& sheet) {
  const Lesson& lesson = sheet.lesson;
  report::Document document{{sourcesOf(sheet)}};
  for (std::size_t i = 0; i < lesson.claims.size(); ++i) {
    report::Finding claim{.title = lesson.claims[i].says,
                          .lines = {{"Your prediction", predictionCell(sheet, i).text}}};
    for (const JudgedRun& judged : sheet.runs) {
      claim.lines.push_back({judged.heading(), std::string(judged.judgements[i].verdict())});
      for (const std::string& line : judged.judgements[i].evidence)
        claim.lines.push_back({"", line});
    }
    claim.lines.push_back({"Why", lesson.claims[i].why});
    document.add(std::move(claim));
  }
  document.say(sheet.score());
  document.append(paragraphsOf(lesson.explanation));
  const auto& [hint, options] = lesson.variation;
  if (!hint.empty()) document.say(options.empty() ? hint : hint + " Add: " + describe(options));
  return document;
}

report::Document documentOf(const Worksheet& sheet, report::Picture diagram,
                            const std::function<report::Picture(const ChartData&)>& draw) {
  const Lesson& lesson = sheet.lesson;
  report::Document page{.title = lesson.title};
  page.say(sheet.student, Tone::answer);
  page.add(Heading{lesson.question});
  page.append(paragraphsOf(lesson.introduction));
  page.add(std::move(diagram));
  page.add(Heading{"Your answer"});
  page.add(report::Answer{sheet.answer});

  page.add(Heading{sheet.score().empty() ? "Verdicts" : "Prediction and verdicts"});
  page.say(sheet.score(), Tone::answer);
  page.add(verdictsOf(sheet));
  page.add(sourcesOf(sheet));
  for (std::size_t i = 0; i < lesson.claims.size(); ++i) {
    page.add(Heading{lesson.claims[i].says, Heading::Level::subsection});
    page.append(evidenceFor(sheet, i));
  }

  page.add(Heading{"Explanation"});
  page.append(paragraphsOf(lesson.explanation));
  if (!lesson.variation.hint.empty()) page.add(Heading{"Try again"});
  page.append(paragraphsOf(lesson.variation.hint));
  page.add(Heading{"Figures"});
  for (const JudgedRun& judged : sheet.runs) {
    page.append(figuresOf(judged));
    if (const auto& kernel = judged.run->plan().kernel; kernel && judged.origin == Origin::live)
      page.add(report::Code{kernel->source.substr(kernel->source.find('\n') + 1)});
    for (const LessonChart& chart : lesson.charts) page.add(draw(judged.chart(chart)));
  }
  return page;
}

}  // namespace clferry
