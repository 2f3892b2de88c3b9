#include "ui/charts/chart_export.hpp"

#include <QGraphicsLayout>

#include "ui/appearance.hpp"
#include "ui/charts/chart_view.hpp"

namespace clferry {

void writeChartPng(QIODevice& out, const ChartData& chart) {
  constexpr int sharpness = 2;
  const auto* bars = std::get_if<Bars>(&chart.content);
  const int rows = bars == nullptr ? 0 : static_cast<int>(bars->size());
  const QSize size(900, std::max(480, 120 + rows * 26));

  ChartView view;
  QFont font = view.font();
  font.setPixelSize(14);
  view.setFont(font);
  view.setPalette(lightPalette());
  view.setAttribute(Qt::WA_DontShowOnScreen);
  view.setFixedSize(size);
  view.show();
  view.setChartData(chart);
  view.chart()->layout()->activate();

  QImage image(size * sharpness, QImage::Format_RGB32);
  image.setDevicePixelRatio(sharpness);
  view.QWidget::render(&image);
  image.save(&out, "png");
}

}  // namespace clferry
