#pragma once

#include <QFontMetricsF>
#include <QPainter>
#include <functional>

#include <QtCharts/QCategoryAxis>
#include <QtCharts/QChart>

#include "core/analysis/charts/chart_data.hpp"
#include "ui/charts/axes.hpp"

namespace clferry {

/// An empty chart with two axes, for one of the functions below to fill.
struct Plot {
  QChart* chart;
  QCategoryAxis* x;
  QCategoryAxis* y;
  QPalette palette;
  QFontMetricsF metrics;
  std::optional<bool> logarithmic;  ///< The user's choice for the axis of times or rates.
  QRectF zoom;                      ///< The part on show, in fractions of each axis from its start.

  void setX(const Scale& scale, const QString& title) const {
    setScale(*x, scale.zoomed({zoom.left(), zoom.right()}), title);
  }
  void setY(const Scale& scale, const QString& title) const {
    setScale(*y, scale.zoomed({zoom.top(), zoom.bottom()}), title);
  }
  /// In place of `setY`, where each row has a name. Rows do not zoom.
  void setRows(Interval<double> rows) const {
    setScale(*y, {rows, {}}, {});
    y->setGridLineVisible(false);
  }

  /// Takes ownership.
  void add(QAbstractSeries* series) const {
    chart->addSeries(series);
    series->attachAxis(x);
    series->attachAxis(y);
  }

  /// Where a point of the data is in the scene.
  [[nodiscard]] QPointF at(double across, double up) const {
    const QRectF area = chart->plotArea();
    return {area.left() + area.width() * (across - x->min()) / (x->max() - x->min()),
            area.bottom() - area.height() * (up - y->min()) / (y->max() - y->min())};
  }

  /// The same, but no further left or right than the plot reaches.
  [[nodiscard]] QPointF within(double across, double up) const {
    return at(std::clamp(across, x->min(), x->max()), up);
  }
  [[nodiscard]] bool shows(double across) const { return across >= x->min() && across <= x->max(); }

  /// A row's name, left of the plot. An axis would drop names that come close to each other.
  void nameRow(QPainter& painter, double row, const QString& text) const {
    painter.setPen(palette.color(QPalette::Text));
    painter.drawText(QRectF(chart->plotArea().left() - 6, at(0, row).y(), 0, 0),
                     Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip, text);
  }

  /// Parts a row from the one above it.
  void ruleAbove(QPainter& painter, double row) const {
    const double height = at(0, row + 0.5).y();
    painter.setPen(QPen(palette.color(QPalette::Mid), 1, Qt::DashLine));
    painter.drawLine(QPointF(10, height), QPointF(chart->size().width() - 10, height));
  }

  /// Text that starts at `left`, centred on its height.
  static void write(QPainter& painter, QPointF left, const QString& text) {
    painter.drawText(QRectF(left, QSizeF()), Qt::AlignVCenter | Qt::TextDontClip, text);
  }
};

/// Rows of points in the scene.
using Marks = QList<QList<QPointF>>;

/// What Qt Charts has no series for: whiskers, marks and labels.
struct Overlay {
  std::function<void(QPainter&)> paint;
  double rightMargin = 0;  ///< Room for labels beyond the plot.
  QString key{};           ///< What the marks mean.
  double leftMargin = 0;
  /// The figures behind what is at a point of the scene. Empty where there is nothing.
  std::function<std::vector<Detail>(QPointF)> tip{};
  std::optional<bool> logarithmic{};  ///< As drawn. Unset where the chart offers no choice.
  /// The places with a tip, for the arrow keys to walk.
  std::function<Marks()> marks{};
  /// The case that a click at a point of the scene chooses.
  std::function<std::optional<std::size_t>(QPointF)> caseAt{};
};

/// The lines of text that its bars and headings take.
double linesOfBars(const ChartData& chart, const QFont& font, double width);

Overlay plotBars(const Plot& plot, const ChartData& chart, const QFont& font);
Overlay plotCurves(const Plot& plot, const Curves& curves);
Overlay plotSweep(const Plot& plot, const RateCurves& curves);
Overlay plotTimeline(const Plot& plot, const StreamQueues& queues);
Overlay plotHistograms(const Plot& plot, const Histograms& histograms);

/// The lines of a tip that say what it is about.
inline std::vector<Detail> tipOn(const Subject& subject) {
  if (subject.run.empty()) return {{subject.label, subject.caseId}};
  return {{subject.label, subject.caseId}, {"Run", subject.run}};
}

}  // namespace clferry
