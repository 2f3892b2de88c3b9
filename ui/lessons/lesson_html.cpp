#include "ui/lessons/lesson_html.hpp"

#include <QBuffer>

#include <fmt/format.h>

#include "ui/charts/diagram_view.hpp"
#include "ui/charts/html.hpp"
#include "ui/widgets/appearance.hpp"
#include "ui/widgets/labels.hpp"

namespace clferry {
namespace {

html::Cell rulingCell(const Judgement& judgement) {
  constexpr auto styles = names("good", "quiet", "quiet", "bad");
  return {std::string(judgement.verdict()), styles.at(static_cast<std::size_t>(judgement.ruling))};
}

std::string paragraphs(std::string_view text) {
  std::string markup;
  for (const QString& paragraph : qtText(text).split("\n\n", Qt::SkipEmptyParts)) {
    markup += html::element("p", paragraph.toStdString());
  }
  return markup;
}

std::string diagramHtml(const Diagram& diagram) {
  if (diagram.trips.empty()) return {};
  DiagramView view;
  QFont font = view.font();
  font.setPixelSize(28);
  view.setFont(font);
  view.setPalette(lightPalette());
  view.setDiagram(diagram);
  view.setFixedWidth(1800);  // Its height depends on this.
  view.resize(view.width(), view.sizeHint().height());
  QImage image(view.size(), QImage::Format_RGB32);
  image.fill(Qt::white);
  view.render(&image, {}, {}, QWidget::DrawChildren);
  QBuffer png;
  png.open(QIODevice::WriteOnly);
  image.save(&png, "png");
  return fmt::format("<img alt=\"{}\" src=\"data:image/png;base64,{}\">\n",
                     html::escaped(view.accessibleDescription().toStdString()),
                     png.data().toBase64().toStdString());
}

std::string verdictsHtml(const Worksheet& sheet) {
  const bool predicts =
      std::ranges::any_of(sheet.predictions, [](auto each) { return each.has_value(); });
  html::Row header{{"Claim"}};
  if (predicts) header.push_back({"Prediction"});
  std::vector<Detail> sources;
  for (const Trial& trial : sheet.trials) {
    header.push_back({trial.heading(), "short"});
    sources.push_back({trial.heading(), trial.provenance()});
  }
  std::vector<html::Row> rows;
  for (std::size_t i = 0; i < sheet.lesson.claims.size(); ++i) {
    const auto predicted = sheet.prediction(i);
    auto& row = rows.emplace_back(html::Row{{sheet.lesson.claims[i].says}});
    if (predicts) row.push_back({std::string(predicted ? name(*predicted) : "none")});
    for (const Trial& trial : sheet.trials) row.push_back(rulingCell(trial.judgements[i]));
  }
  return html::element("h2", predicts ? "Prediction and verdicts" : "Verdicts") +
         html::element("p", sheet.score(), "finding") + html::table(header, rows) +
         html::details(sources);
}

}  // namespace

std::string evidenceHtml(const Worksheet& sheet, std::size_t claim) {
  std::vector<html::Row> rows;
  for (const Trial& trial : sheet.trials) {
    const Judgement& judgement = trial.judgements.at(claim);
    html::Row row{{trial.heading(), "short origin"}, rulingCell(judgement)};
    for (const std::string& line : judgement.evidence) {
      row.push_back({asSentence(line).toStdString()});
      rows.push_back(std::exchange(row, html::Row(2)));
    }
  }
  return paragraphs(sheet.lesson.claims.at(claim).why) + html::table({}, rows);
}

std::string resultsHtml(const Trial& trial) {
  return html::element("h3", trial.heading()) + html::element("p", trial.provenance(), "quiet") +
         html::resultsTable(trial.results);
}

std::string worksheetPage(const Worksheet& sheet) {
  const Lesson& lesson = sheet.lesson;
  std::string body = sheet.student.empty() ? "" : html::element("p", sheet.student, "finding");
  body += html::element("h2", lesson.question) + paragraphs(lesson.introduction) +
          diagramHtml(lesson.diagram);
  body += html::element("h2", "Your answer") + html::element("div", sheet.answer, "answer");
  body += verdictsHtml(sheet);
  for (std::size_t i = 0; i < lesson.claims.size(); ++i) {
    body += html::element("h3", lesson.claims[i].says) + evidenceHtml(sheet, i);
  }
  body += html::element("h2", "Explanation") + paragraphs(lesson.explanation);
  if (!lesson.variation.hint.empty())
    body += html::element("h2", "Try again") + paragraphs(lesson.variation.hint);
  body += html::element("h2", "Figures");
  for (const Trial& trial : sheet.trials) {
    body += resultsHtml(trial);
    if (const auto& kernel = trial.run->plan().kernel; kernel && trial.origin == Origin::live)
      body += html::element("pre", kernel->source.substr(kernel->source.find('\n') + 1));
    for (const LessonChart& chart : lesson.charts) body += html::picture(trial.chart(chart));
  }
  return html::page(lesson.title, body);
}

}  // namespace clferry
