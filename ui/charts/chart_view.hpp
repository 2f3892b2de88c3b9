#pragma once

#include <QtCharts/QChartView>

#include "ui/charts/legend.hpp"
#include "ui/charts/plot.hpp"

namespace clferry {

/// Draws any chart, in the widget's palette and font. Pointing gives the figures, the wheel zooms,
/// dragging pans, and a double click shows the whole again. The arrow keys walk the figures.
/// It leaves out no row: where room is short its text gets smaller, and then it scrolls.
class ChartView : public QChartView {
 public:
  ChartView();

  /// The zoom lasts while the chart keeps its title and its kind of axis.
  void setChartData(ChartData shown);
  [[nodiscard]] const ChartData& chartData() const { return data_; }
  /// From now on, a click on a bar or Enter calls `choose`, and the chosen bar is marked.
  void offerChoice(std::function<void(std::size_t)> choose) { choose_ = std::move(choose); }
  [[nodiscard]] bool scrolls() const { return chart()->size().height() > height(); }
  /// Whether the axis of times or rates is logarithmic. Unset where there is no choice.
  [[nodiscard]] std::optional<bool> logarithmic() const { return overlay_.logarithmic; }

  /// Around a point of the scene.
  void zoomBy(double factor, QPointF anchor);
  void resetZoom();

 protected:
  void drawForeground(QPainter* painter, const QRectF& exposed) override;
  void resizeEvent(QResizeEvent* event) override;
  bool viewportEvent(QEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void focusOutEvent(QFocusEvent* event) override;

 private:
  /// Where the text above and below the plot stands.
  struct Words {
    QRect title;
    QRect subtitle;
    QRect key;
    Legend legend;
    int noteHeight = 0;

    [[nodiscard]] int legendTop() const { return std::max(subtitle.bottom(), key.bottom()) + 3; }
  };

  void redraw();
  void setZoom(QRectF zoom);
  [[nodiscard]] QPointF fractionAt(QPointF point) const;
  [[nodiscard]] Marks marksOnShow() const;
  [[nodiscard]] std::optional<QPointF> markedPoint() const;
  void moveMark(QPoint direction);
  void dropMark();
  void chooseAt(QPointF point) const;
  [[nodiscard]] int heightNeeded(int width) const;
  [[nodiscard]] Words wordsAt(int width) const;
  void paintWords(QPainter& painter) const;

  ChartData data_;
  QFont font_;  ///< The widget's, or a smaller one.
  std::function<void(std::size_t)> choose_;
  QCategoryAxis* x_;
  QCategoryAxis* y_;
  Overlay overlay_;
  QRectF zoom_{0, 0, 1, 1};
  QPointF dragFrom_;
  std::optional<QPoint> mark_;  ///< Which of `marksOnShow` the keyboard is at.
};

}  // namespace clferry
