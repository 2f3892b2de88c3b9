#pragma once

#include <QtCharts/QChartView>

#include "ui/charts/plot.hpp"

namespace clferry {

/// Draws any chart, in the widget's palette and font.
class ChartView : public QChartView {
 public:
  ChartView();

  void setChartData(ChartData shown);

 protected:
  void drawForeground(QPainter* painter, const QRectF& exposed) override;
  void resizeEvent(QResizeEvent* event) override;
  void changeEvent(QEvent* event) override;

 private:
  [[nodiscard]] Plot plot() const;
  void redraw();
  [[nodiscard]] QRect noteArea() const;
  void paintHeading(QPainter& painter) const;

  ChartData data_;
  QCategoryAxis* x_;
  QCategoryAxis* y_;
  Overlay overlay_;
};

}  // namespace clferry
