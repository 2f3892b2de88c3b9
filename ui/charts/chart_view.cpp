#include "ui/charts/chart_view.hpp"

#include <QGraphicsLayout>

#include "core/base/overloaded.hpp"
#include "ui/widgets/appearance.hpp"
#include "ui/widgets/labels.hpp"

namespace clferry {
namespace {

constexpr int edge = 10;

void styleAxis(QCategoryAxis& axis, const QPalette& palette, const QFont& font) {
  const QColor ink = palette.color(QPalette::Text);
  axis.setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
  axis.setTruncateLabels(false);
  axis.setLabelsFont(font);
  axis.setLabelsColor(ink);
  axis.setTitleFont(font);
  axis.setTitleBrush(mutedText(palette));
  axis.setLinePen(blend(ink, palette.color(QPalette::Base), 0.35F));
  axis.setGridLinePen(blend(ink, palette.color(QPalette::Base), 0.1F));
  axis.setGridLineVisible(true);
}

}  // namespace

ChartView::ChartView() : x_(new QCategoryAxis), y_(new QCategoryAxis) {
  setObjectName("chart");
  setRenderHint(QPainter::Antialiasing);
  setFrameShape(QFrame::NoFrame);
  setFocusPolicy(Qt::StrongFocus);
  setAccessibleName("Chart");
  setAcceptDrops(false);  // They are for the window.
  setViewportUpdateMode(QGraphicsView::FullViewportUpdate);
  chart()->legend()->hide();
  chart()->setBackgroundVisible(false);
  chart()->layout()->setContentsMargins(0, 0, 0, 0);
  chart()->addAxis(x_, Qt::AlignBottom);
  chart()->addAxis(y_, Qt::AlignLeft);
  redraw();
}

void ChartView::setChartData(ChartData shown) {
  if (shown.title != data_.title || shown.logarithmic != data_.logarithmic) {
    zoom_ = {0, 0, 1, 1};
    dropMark();
  }
  data_ = std::move(shown);
  setAccessibleName(("Chart " + qtText(data_.title)).trimmed());
  redraw();
}

Plot ChartView::plot() const {
  return {chart(), x_, y_, palette(), QFontMetricsF(font()), data_.logarithmic, zoom_};
}

void ChartView::redraw() {
  setBackgroundBrush(palette().base());
  // First, because Qt leaves no room for labels that were set while their axis was hidden.
  chart()->setVisible(!std::holds_alternative<std::monostate>(data_.content));
  chart()->removeAllSeries();
  styleAxis(*x_, palette(), font());
  styleAxis(*y_, palette(), font());
  overlay_ = std::visit(
      Overloaded{[](std::monostate) { return Overlay{}; },
                 [this](const Bars& bars) { return plotBars(plot(), bars); },
                 [this](const Curves& curves) { return plotCurves(plot(), curves); },
                 [this](const RateCurves& curves) { return plotSweep(plot(), curves); },
                 [this](const Lanes& lanes) { return plotTimeline(plot(), lanes); },
                 [this](const Histogram& histogram) { return plotHistograms(plot(), {histogram}); },
                 [this](const Histograms& all) { return plotHistograms(plot(), all); }},
      data_.content);
  chart()->setMargins({edge / 2 + static_cast<int>(overlay_.leftMargin),
                       edge + fontMetrics().height() * (data_.legend.empty() ? 10 : 15) / 4,
                       edge + static_cast<int>(overlay_.rightMargin),
                       data_.note.empty() ? 0 : noteArea().height() + edge / 2});
  viewport()->update();
}

QRect ChartView::noteArea() const {
  if (data_.note.empty()) return {};
  const QRect room = rect().adjusted(edge, 0, -edge, -edge / 2);
  return fontMetrics().boundingRect(room, Qt::TextWordWrap | Qt::AlignBottom,
                                    qtText(data_.note).trimmed());
}

void ChartView::resizeEvent(QResizeEvent* event) {
  QChartView::resizeEvent(event);
  redraw();
}

void ChartView::paintHeading(QPainter& painter) const {
  const QRect inside = viewport()->rect().adjusted(edge, edge * 2 / 3, -edge, -edge);
  const QRect secondLine = inside.adjusted(0, fontMetrics().height() * 6 / 5, 0, 0);
  QFont bold = font();
  bold.setBold(true);
  // The key gives way to the title, and the subtitle to the key.
  const int besideKey = inside.width() - fontMetrics().horizontalAdvance(overlay_.key) - edge;
  const bool keyOnTop = QFontMetrics(bold).horizontalAdvance(qtText(data_.title)) <= besideKey;
  painter.setPen(mutedText(palette()));
  painter.drawText(secondLine,
                   readablePart(qtText(data_.subtitle), QFontMetricsF(font()), Qt::ElideMiddle,
                                keyOnTop ? inside.width() : besideKey));
  painter.drawText(keyOnTop ? inside : secondLine, Qt::AlignRight, overlay_.key);
  if (!overlay_.paint) {
    painter.drawText(inside, Qt::AlignCenter,
                     data_.title.empty() ? "Press Run, and the chart grows here." : "No samples");
  }
  painter.setPen(palette().color(QPalette::Text));
  painter.drawText(noteArea().adjusted(0, 0, 2, 0), Qt::TextWordWrap, qtText(data_.note).trimmed());
  painter.setFont(bold);
  painter.drawText(
      inside, QFontMetrics(bold).elidedText(qtText(data_.title), Qt::ElideRight, inside.width()));
}

void ChartView::paintLegend(QPainter& painter) const {
  constexpr int swatch = 14;
  QPointF at(edge, edge * 2.0 / 3 + fontMetrics().height() * 2.85);
  painter.setPen(palette().color(QPalette::Text));
  for (auto left = static_cast<double>(data_.legend.size()); const Subject& each : data_.legend) {
    const double room = (width() - at.x()) / left-- - swatch - edge;
    const QString text =
        fontMetrics().elidedText(qtText(each.run), Qt::ElideMiddle, static_cast<int>(room));
    painter.fillRect(QRectF(at - QPointF(0, 5), QSizeF(10, 10)), caseColour(each.colour));
    Plot::write(painter, at + QPointF(swatch, 0), text);
    at.rx() += swatch + fontMetrics().horizontalAdvance(text) + edge;
  }
}

void ChartView::drawForeground(QPainter* painter, const QRectF&) {
  painter->save();
  painter->setFont(font());
  if (overlay_.paint) overlay_.paint(*painter, plot());
  if (const auto marked = markedPoint()) {
    painter->setPen(QPen(palette().text(), 2));
    painter->setBrush(palette().base());
    painter->drawEllipse(*marked, 4, 4);
  }
  paintLegend(*painter);
  paintHeading(*painter);
  painter->restore();
}

void ChartView::changeEvent(QEvent* event) {
  QChartView::changeEvent(event);
  if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange) redraw();
}

}  // namespace clferry
