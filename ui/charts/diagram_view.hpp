#pragma once

#include <QWidget>

#include "core/analysis/charts/diagram.hpp"

namespace clferry {

/// A column for each place, on the host's side or the device's, and a row of arrows for each route.
class DiagramView : public QWidget {
 public:
  DiagramView();

  void setDiagram(Diagram diagram);
  [[nodiscard]] QSize minimumSizeHint() const override;
  [[nodiscard]] QSize sizeHint() const override { return minimumSizeHint(); }

 protected:
  void resizeEvent(QResizeEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

 private:
  [[nodiscard]] qreal unit() const { return fontMetrics().height(); }
  [[nodiscard]] QString nameOf(std::size_t place) const;
  [[nodiscard]] qreal boxHeight() const;
  [[nodiscard]] qreal headHeight() const;
  [[nodiscard]] qreal labelWidth() const;
  [[nodiscard]] qreal columnWidth() const;
  [[nodiscard]] qreal centreOf(std::size_t place) const;
  [[nodiscard]] qreal heightOf(const Diagram::Trip& trip) const;
  void paintSide(QPainter& painter, const QString& title, std::size_t first, std::size_t end) const;
  void paintTrip(QPainter& painter, const Diagram::Trip& trip, qreal top) const;

  Diagram diagram_;
};

}  // namespace clferry
