#include "ui/charts/chart_export.hpp"

#include <QBuffer>
#include <QGraphicsLayout>
#include <QSvgGenerator>

#include <fmt/format.h>

#include "core/base/errors.hpp"
#include "core/storage/csv/csv_tables.hpp"
#include "core/storage/printable.hpp"
#include "ui/charts/chart_view.hpp"
#include "ui/widgets/appearance.hpp"
#include "ui/widgets/labels.hpp"

namespace clferry {
namespace {

constexpr QSize usualLayout(900, 480);

QSize sizeFor(const ChartData& chart, QSize wanted) {
  if (wanted.isValid()) return wanted;
  const auto* bars = std::get_if<Bars>(&chart.content);
  int rows = 0;
  std::string job;
  for (const Bar& bar : bars == nullptr ? Bars() : *bars)
    rows += std::exchange(job, bar.job) == bar.job ? 1 : 2;
  return QSize(usualLayout.width(), std::max(usualLayout.height(), 120 + rows * 26)) * 2;
}

void paintChart(QPaintDevice& device, const ChartData& chart, QSize size) {
  // A small picture gets a tighter layout, so that its text can still be read.
  double scale = std::max(0.7, std::min(1.0 * size.width() / usualLayout.width(),
                                        1.0 * size.height() / usualLayout.height()));
  ChartView view;
  QFont font("sans-serif");  // A name that every reader of SVG knows.
  font.setPixelSize(14);
  view.setFont(font);
  view.setPalette(lightPalette());
  view.setAttribute(Qt::WA_DontShowOnScreen);
  view.setFixedSize(size / scale);
  view.show();
  view.setChartData(chart);
  while (view.scrolls()) view.setFixedSize(size / (scale *= 0.9));
  view.chart()->layout()->activate();

  QPainter painter(&device);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.fillRect(QRect({}, size), Qt::white);
  view.render(&painter, QRect({}, size), view.viewport()->rect(), Qt::IgnoreAspectRatio);
}

}  // namespace

QSize parseChartSize(std::string_view text) {
  const QStringList sides = qtText(text).toLower().replace("×", "x").split('x');
  const QSize size(sides.front().toInt(), sides.size() == 2 ? sides.back().toInt() : 0);
  if (size.expandedTo({400, 240}).boundedTo({8000, 8000}) == size) return size;
  throw InputError(
      fmt::format("'{}' is no size for a chart; write WxH, from 400x240 to 8000x8000", text));
}

QImage chartImage(const ChartData& chart, QSize size) {
  QImage image(sizeFor(chart, size), QImage::Format_RGB32);
  if (image.isNull()) throw std::bad_alloc();
  paintChart(image, chart, image.size());
  return image;
}

void writeChartSvg(QIODevice& out, const ChartData& chart, QSize size) {
  size = sizeFor(chart, size);
  QBuffer drawn;
  QSvgGenerator svg;
  svg.setOutputDevice(&drawn);
  svg.setResolution(96);
  svg.setSize(size);
  svg.setViewBox(QRect({}, size));
  // Qt 6.4 writes these two without escaping them, so they hold no user's text.
  svg.setTitle(qtText(name(chart.kind)));
  svg.setDescription("A chart by clferry");
  paintChart(svg, chart, size);
  out.write(printableLines(drawn.data().toStdString()).c_str());
}

std::function<void(QIODevice&)> chartWriter(const ChartData& chart, FileKind kind, QSize size) {
  if (kind == FileKind::csv) return [chart](QIODevice& out) { writeChartCsv(out, chart); };
  if (kind == FileKind::png)
    return [image = chartImage(chart, size)](QIODevice& out) { image.save(&out, "png"); };
  QBuffer svg;
  svg.open(QIODevice::WriteOnly);
  writeChartSvg(svg, chart, size);
  return [text = svg.data()](QIODevice& out) { out.write(text); };
}

}  // namespace clferry
