#pragma once

#include <QtCharts/QChartView>

#include "ui/charts/plot.hpp"

namespace clferry {

/// Draws any chart, in the widget's palette and font. Pointing gives the figures, the wheel zooms,
/// dragging pans, and a double click shows the whole again. The arrow keys walk the figures.
class ChartView : public QChartView {
 public:
  ChartView();

  /// The zoom lasts while the chart keeps its title and its kind of axis.
  void setChartData(ChartData shown);
  /// Whether the axis of times or rates is logarithmic. Unset where there is no choice.
  [[nodiscard]] std::optional<bool> logarithmic() const { return overlay_.logarithmic; }

  /// Around a point of the viewport.
  void zoomBy(double factor, QPointF anchor);
  void resetZoom();

 protected:
  void drawForeground(QPainter* painter, const QRectF& exposed) override;
  void resizeEvent(QResizeEvent* event) override;
  void changeEvent(QEvent* event) override;
  bool viewportEvent(QEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void focusOutEvent(QFocusEvent* event) override;

 private:
  [[nodiscard]] Plot plot() const;
  void redraw();
  void setZoom(QRectF zoom);
  [[nodiscard]] QPointF fractionAt(QPointF point) const;
  [[nodiscard]] Marks marksOnShow() const;
  [[nodiscard]] std::optional<QPointF> markedPoint() const;
  void moveMark(QPoint direction);
  void dropMark();
  [[nodiscard]] QRect noteArea() const;
  void paintHeading(QPainter& painter) const;
  void paintLegend(QPainter& painter) const;

  ChartData data_;
  QCategoryAxis* x_;
  QCategoryAxis* y_;
  Overlay overlay_;
  QRectF zoom_{0, 0, 1, 1};
  QPointF dragFrom_;
  std::optional<QPoint> mark_;  ///< Which of `marksOnShow` the keyboard is at.
};

}  // namespace clferry
