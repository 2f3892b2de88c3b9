#include "ui/charts/chart_view.hpp"

#include <QApplication>
#include <QGraphicsLayout>
#include <QScrollBar>

#include "core/base/overloaded.hpp"
#include "ui/widgets/appearance.hpp"
#include "ui/widgets/events.hpp"
#include "ui/widgets/labels.hpp"

namespace clferry {
namespace {

constexpr int edge = 10;
constexpr int wrapping = Qt::TextWordWrap;

QFont titleFont(QFont font) {
  font.setBold(true);
  return font;
}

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
  setMinimumSize(200, 120);
  chart()->setMinimumSize(1, 1);
  chart()->legend()->hide();
  chart()->setBackgroundVisible(false);
  chart()->layout()->setContentsMargins(0, 0, 0, 0);
  chart()->addAxis(x_, Qt::AlignBottom);
  chart()->addAxis(y_, Qt::AlignLeft);
  giveTips(*viewport(), [this](QPoint at) {
    const auto tip = overlay_.tip ? overlay_.tip(mapToScene(at)) : std::vector<Detail>();
    return tip.empty() ? QString() : asUnwrappedText(tip);
  });
  for (const auto change : {QEvent::PaletteChange, QEvent::FontChange})
    whenever(*this, change, [this] { redraw(); });
  redraw();
}

void ChartView::setChartData(ChartData shown) {
  if (shown.title != data_.title || shown.logarithmic != data_.logarithmic) {
    zoom_ = {0, 0, 1, 1};
    dropMark();
  }
  data_ = std::move(shown);
  if (auto* bars = std::get_if<Bars>(&data_.content); bars != nullptr && !choose_) {
    for (Bar& bar : *bars) bar.chosen = false;
  }
  setAccessibleName(("Chart " + qtText(data_.title)).trimmed());
  redraw();
}

int ChartView::heightNeeded(int width) const {
  constexpr double linesOfAxis = 3.5;
  const double lines = std::visit(
      Overloaded{
          [](std::monostate) { return 0.0; },
          [&](const Bars&) { return 1.05 * linesOfBars(data_, font_, width); },
          [](const StreamQueues& queues) { return 2.1 * static_cast<double>(queues.size()); },
          [](const auto& parts) { return 1.1 * static_cast<double>(parts.size()); }},
      data_.content);
  const Words words = wordsAt(width);
  // The key is not known yet, and may take a line of its own.
  return words.subtitle.bottom() + words.legend.height() + words.noteHeight +
         qRound((lines + linesOfAxis + 1) * QFontMetricsF(font_).height());
}

void ChartView::redraw() {
  const int narrowed = width() - verticalScrollBar()->sizeHint().width();
  const qreal smallest = 0.85 * QApplication::font().pointSizeF();
  for (font_ = font(); heightNeeded(narrowed) > height() && font_.pointSizeF() > smallest;)
    font_.setPointSizeF(font_.pointSizeF() * 0.95);
  const int needed = heightNeeded(narrowed);
  setVerticalScrollBarPolicy(needed > height() ? Qt::ScrollBarAlwaysOn : Qt::ScrollBarAlwaysOff);
  chart()->resize(needed > height() ? narrowed : width(), std::max(needed, height()));
  setSceneRect(chart()->geometry());

  setBackgroundBrush(palette().base());
  // First, because Qt leaves no room for labels that were set while their axis was hidden.
  chart()->setVisible(!std::holds_alternative<std::monostate>(data_.content));
  chart()->removeAllSeries();
  styleAxis(*x_, palette(), font_);
  styleAxis(*y_, palette(), font_);
  const Plot plot{chart(), x_, y_, palette(), QFontMetricsF(font_), data_.logarithmic, zoom_};
  overlay_ =
      std::visit(Overloaded{[](std::monostate) { return Overlay{}; },
                            [&](const Bars&) { return plotBars(plot, data_, font_); },
                            [&](const Curves& curves) { return plotCurves(plot, curves); },
                            [&](const RateCurves& curves) { return plotSweep(plot, curves); },
                            [&](const StreamQueues& queues) { return plotTimeline(plot, queues); },
                            [&](const Histograms& all) { return plotHistograms(plot, all); }},
                 data_.content);
  const Words words = wordsAt(qRound(chart()->size().width()));
  chart()->setMargins({edge / 2 + static_cast<int>(overlay_.leftMargin),
                       words.legendTop() + words.legend.height() + edge / 2,
                       edge + static_cast<int>(overlay_.rightMargin), words.noteHeight});
  viewport()->update();
}

// QChartView's own would fit the chart to the view, and widen the window to the chart's margins.
void ChartView::resizeEvent(QResizeEvent* event) {
  QGraphicsView::resizeEvent(event);  // NOLINT(bugprone-parent-virtual-call)
  redraw();
}

ChartView::Words ChartView::wordsAt(int width) const {
  const QFontMetrics metrics(font_);
  const auto placed = [&](const QFontMetrics& its, const std::string& text, int top) {
    QRect place(edge, top, width - 2 * edge, 0);
    place.setHeight(its.boundingRect(place, wrapping, qtText(text)).height());
    return place;
  };
  const QFontMetrics bold(titleFont(font_));
  const QRect title = placed(bold, data_.title, edge * 2 / 3);
  QRect subtitle = placed(metrics, data_.subtitle, title.bottom() + 3);
  // So that it is level with the chart beside it, whichever has the longer subtitle.
  if (!data_.beside.empty())
    subtitle.setHeight(std::max(subtitle.height(), 2 * metrics.lineSpacing() + 1));
  Words words{title, subtitle, title, Legend(metrics, title.width())};
  if (bold.horizontalAdvance(qtText(data_.title)) + metrics.horizontalAdvance(overlay_.key) + edge >
          title.width() &&
      !overlay_.key.isEmpty())
    words.key = placed(metrics, overlay_.key.toStdString(), subtitle.bottom() + 3);
  for (const Subject& each : data_.legend)
    words.legend.add(caseColour(each.colour), qtText(each.run));
  if (!data_.note.empty()) words.noteHeight = placed(metrics, data_.note, 0).height() + edge / 2;
  return words;
}

void ChartView::paintWords(QPainter& painter) const {
  const QRect whole = chart()->geometry().toRect();
  const Words words = wordsAt(whole.width());
  words.legend.paint(painter, {edge, words.legendTop()}, palette());
  painter.setPen(mutedText(palette()));
  painter.drawText(words.subtitle, wrapping, qtText(data_.subtitle));
  painter.drawText(words.key, wrapping | Qt::AlignRight, overlay_.key);
  painter.drawText(whole.adjusted(edge, 0, -edge, -edge / 2), wrapping | Qt::AlignBottom,
                   qtText(data_.note).trimmed());
  if (!overlay_.paint) {
    painter.drawText(whole, Qt::AlignCenter,
                     data_.title.empty() ? "Press Run, and the chart grows here." : "No samples");
  }
  painter.setPen(palette().color(QPalette::Text));
  painter.setFont(titleFont(font_));
  painter.drawText(words.title, wrapping, qtText(data_.title));
}

void ChartView::drawForeground(QPainter* painter, const QRectF&) {
  painter->save();
  painter->setFont(font_);
  if (overlay_.paint) overlay_.paint(*painter);
  if (const auto marked = markedPoint()) {
    painter->setPen(QPen(palette().text(), 2));
    painter->setBrush(palette().base());
    painter->drawEllipse(*marked, 4, 4);
  }
  paintWords(*painter);
  painter->restore();
}

}  // namespace clferry
