#include "ui/charts/pictures.hpp"

#include <QBuffer>
#include <QImage>

#include "ui/charts/chart_export.hpp"
#include "ui/charts/diagram_view.hpp"
#include "ui/widgets/appearance.hpp"

namespace clferry {

report::Picture pictureOf(const QImage& image, std::string words) {
  QBuffer png;
  image.save(&png, "png");
  return {std::move(words), "data:image/png;base64," + png.data().toBase64().toStdString()};
}

report::Picture pictureOf(const ChartData& chart) {
  if (std::holds_alternative<std::monostate>(chart.content)) return {};
  QBuffer svg;
  svg.open(QIODevice::WriteOnly);
  writeChartSvg(svg, chart);
  return {chart.title + ". " + chart.subtitle,
          "data:image/svg+xml;base64," + svg.data().toBase64().toStdString()};
}

report::Picture pictureOf(const Diagram& diagram) {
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
  return pictureOf(image, view.accessibleDescription().toStdString());
}

}  // namespace clferry
