#include "ui/program/trace_html.hpp"

#include <QBuffer>
#include <QImage>
#include <QPainter>
#include <functional>

#include <fmt/format.h>

#include "core/base/wording.hpp"
#include "core/trace/tables.hpp"
#include "ui/charts/html.hpp"
#include "ui/program/split_picture.hpp"
#include "ui/program/timeline/timeline_picture.hpp"
#include "ui/widgets/appearance.hpp"

namespace clferry {
namespace {

constexpr int pictureWidth = 884;
constexpr std::size_t mostLanesPictured = 32;

QFont pictureFont() {
  QFont font("sans-serif");
  font.setPixelSize(12);
  return font;
}

std::string pictureOf(int height, std::string_view words,
                      const std::function<void(QPainter&)>& paint) {
  QImage image(QSize(pictureWidth, height) * 2, QImage::Format_RGB32);
  image.setDevicePixelRatio(2);
  image.fill(Qt::white);
  QPainter painter(&image);
  painter.setFont(pictureFont());
  paint(painter);
  painter.end();
  QBuffer png;
  image.save(&png, "png");
  return fmt::format("<img alt=\"{}\" src=\"data:image/png;base64,{}\">\n", html::escaped(words),
                     png.data().toBase64().toStdString());
}

std::string barSection(const trace::Report& report, const trace::Report* baseline) {
  const SplitPicture bar(report, baseline, QFontMetrics(pictureFont()), pictureWidth);
  std::string words;
  for (const auto& [part, time] : partsOf(report)) words += fmt::format("{}: {}. ", part, time);
  return pictureOf(bar.height(), words,
                   [&](QPainter& painter) { bar.paint(painter, lightPalette()); });
}

std::string findingsSection(const trace::Report& report) {
  std::string markup = html::element("h2", "Findings");
  for (const trace::Finding& finding : report.findings)
    markup += html::element("h3", finding.title, "good") + html::details(linesOf(finding));
  return report.findings.empty() ? markup + html::element("p", trace::noFindings) : markup;
}

std::string timelineSection(const trace::Activity& activity) {
  const trace::Trace& trace = activity.trace();
  const std::vector<CallLane> lanes = lanesOf(activity);
  const TimelinePicture timeline(trace, lanes, {wholePeriod(trace, lanes), pictureWidth},
                                 QFontMetrics(pictureFont()));
  const int height = timeline.heightFor(std::min(lanes.size(), mostLanesPictured));
  std::string markup =
      html::element("h2", "Timeline") +
      pictureOf(height, "Each thread's calls and each queue's commands, over the whole run",
                [&](QPainter& painter) { timeline.paint(painter, height, lightPalette()); });
  if (lanes.size() <= mostLanesPictured) return markup;
  const std::string more = countOf(lanes.size() - mostLanesPictured, "more lane");
  return markup + html::element("p", "The window shows " + more + ".", "quiet");
}

std::string tableOf(const trace::Totals& totals) {
  const auto styleAfter = [](const html::Row& row) { return row.empty() ? "" : "figure"; };
  html::Row header;
  for (const auto& heading : totals.headings) header.push_back({heading.title, styleAfter(header)});
  std::vector<html::Row> rows;
  for (const trace::Totals::Row& total : totals.rows) {
    html::Row& row = rows.emplace_back();
    for (const trace::Totals::Cell& cell : total.cells) row.push_back({cell.text, styleAfter(row)});
  }
  return (rows.empty() ? "" : html::table(header, rows)) +
         (totals.note.empty() ? "" : html::element("p", totals.note, "quiet"));
}

std::string comparisonSection(const trace::Report& report, const trace::Report& baseline) {
  const trace::Changes changes = changesOf(baseline, report);
  return html::element("h2", "Changes") + html::element("p", changes.verdict, "finding") +
         html::element("p", "Before: " + baseline.program, "quiet") +
         tableOf(changeTotals(changes));
}

}  // namespace

std::string traceReport(const trace::Activity& activity, const trace::Report& report,
                        const trace::Report* baseline) {
  constexpr std::string_view title = "Where the program's time goes";
  std::string notices;
  for (const std::string& notice : report.notices) notices += html::element("p", notice, "bad");
  std::string body = html::element("p", report.program + " · " + formatTime(report.wall), "quiet");
  if (!report.whyEmpty.empty())
    return html::page(title, body + html::element("p", report.whyEmpty, "finding") + notices);

  const bool compared = baseline != nullptr && baseline->whyEmpty.empty();
  if (baseline != nullptr && !compared)
    notices += html::element("p", "The baseline is empty. " + baseline->whyEmpty, "bad");
  body += barSection(report, compared ? baseline : nullptr);
  body += html::element("p", report.verdict, "finding") + notices;
  body += html::element("p", trace::splitRule(), "quiet") + findingsSection(report);
  if (report.trial)
    body += html::element("h2", "With staged transfers") + html::element("p", report.trial->text);
  if (compared) body += comparisonSection(report, *baseline);
  body += timelineSection(activity);
  body += html::element("h2", "Kernels") + tableOf(kernelTotals(report));
  body += html::element("h2", "Transfers") + tableOf(transferTotals(report));
  body += html::element("h2", "Calls") + tableOf(callTotals(report));
  return html::page(title, body);
}

}  // namespace clferry
