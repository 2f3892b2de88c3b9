#include "ui/program/trace_html.hpp"

#include <QImage>
#include <QPainter>
#include <functional>

#include <fmt/format.h>

#include "core/base/wording.hpp"
#include "core/report/forms/html.hpp"
#include "core/trace/document.hpp"
#include "core/trace/lines/line_tables.hpp"
#include "ui/charts/pictures.hpp"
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

report::Picture painted(int height, std::string words,
                        const std::function<void(QPainter&)>& paint) {
  QImage image(QSize(pictureWidth, height) * 2, QImage::Format_RGB32);
  image.setDevicePixelRatio(2);
  image.fill(Qt::white);
  QPainter painter(&image);
  painter.setFont(pictureFont());
  paint(painter);
  painter.end();
  return pictureOf(image, std::move(words));
}

report::Picture barOf(const trace::Report& report, const trace::Report* baseline) {
  const SplitPicture bar(report, baseline, QFontMetrics(pictureFont()), pictureWidth);
  std::string words;
  for (const auto& [part, time] : partsOf(report)) words += fmt::format("{}: {}. ", part, time);
  return painted(bar.height(), words,
                 [&](QPainter& painter) { bar.paint(painter, lightPalette()); });
}

report::Document timelineOf(const trace::Activity& activity) {
  const trace::Trace& trace = activity.trace();
  const std::vector<Lane> lanes = lanesOf(activity);
  const TimelinePicture timeline(trace, lanes, {wholePeriod(trace, lanes), pictureWidth},
                                 QFontMetrics(pictureFont()));
  const int height = timeline.heightFor(std::min(lanes.size(), mostLanesPictured));
  report::Document part{{report::Heading{"Timeline"}}};
  part.add(painted(height, "Each thread's calls and each queue's commands, over the whole run",
                   [&](QPainter& painter) { timeline.paint(painter, height, lightPalette()); }));
  if (lanes.size() > mostLanesPictured) {
    part.say("The window shows " + countOf(lanes.size() - mostLanesPictured, "more lane") + ".",
             report::Tone::quiet);
  }
  return part;
}

}  // namespace

std::string traceReport(const trace::Activity& activity, const trace::Report& report,
                        const trace::Report* baseline) {
  std::optional<trace::Pictures> pictures;
  const bool compared = baseline != nullptr && baseline->whyEmpty.empty();
  if (report.whyEmpty.empty())
    pictures = {barOf(report, compared ? baseline : nullptr), timelineOf(activity),
                quotedLines(report, activity.trace().notes, trace::mostLinesReported)};
  return asHtml(documentOf(activity.trace(), report, baseline, std::move(pictures)));
}

}  // namespace clferry
