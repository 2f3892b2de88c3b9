#include "ui/program/timeline/timeline_view.hpp"

#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>

#include "core/trace/words.hpp"
#include "ui/widgets/appearance.hpp"
#include "ui/widgets/events.hpp"
#include "ui/widgets/labels.hpp"

namespace clferry {
namespace {

constexpr Nanos shortestPeriod(1000);
/// The whole run, as the scroll bar counts.
constexpr double scrollSteps = 1e9;

Nanos scaled(Nanos time, double factor) {
  return Nanos(std::llround(static_cast<double>(time.count()) * factor));
}

}  // namespace

TimelineView::TimelineView() {
  setObjectName("timeline");
  setAccessibleName("Timeline");
  setAccessibleDescription(
      "The arrow keys choose a call, plus and minus zoom, and Home shows the whole run.");
  setFocusPolicy(Qt::StrongFocus);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
  viewport()->setBackgroundRole(QPalette::Base);
  giveTips(*viewport(), [this](QPoint at) {
    const auto spot = spotAt(at);
    return spot ? asUnwrappedText(detailsOf(stretchAt(*spot).call, shown_->activity)) : QString();
  });
}

void TimelineView::showTrace(std::shared_ptr<const OpenTrace> shown) {
  if (shown == shown_) return;
  const bool zoomed = shown && shown_ && shown->file == shown_->file && length() < whole_.high;
  shown_ = std::move(shown);
  chosen_.reset();
  if (shown_) whole_ = wholePeriod(shown_->trace, shown_->lanes);
  setPeriod(zoomed ? period_ : whole_);
}

void TimelineView::showCall(std::size_t call) {
  if (!shown_ || call >= shown_->trace.calls.size()) return;
  const trace::Command& command = shown_->activity.index().commandOf(call);
  // Queues have the last lanes, and a call's command says more than the call.
  const Nanos time = command.timed() ? command.span.low : shown_->trace.calls[call].start;
  for (std::size_t lane = shown_->lanes.size(); lane-- > 0;) {
    const auto stretches = shown_->lanes[lane].stretches();
    const auto from = stretches.subspan(shown_->lanes[lane].firstEndingAfter(time));
    const auto found = std::ranges::find(from, call, &Stretch::call);
    if (found == from.end()) continue;
    reveal(Spot{lane, static_cast<std::size_t>(found - stretches.begin())});
    return zoomOnChosen();
  }
}

void TimelineView::showSpan(trace::Span span) {
  chosen_.reset();
  const Nanos around = (span.high - span.low) / 2;
  setPeriod({span.low - around, span.high + around});
}

std::string TimelineView::chosenText() const {
  if (!chosen_) return {};
  const Stretch& stretch = stretchAt(*chosen_);
  const trace::Trace& trace = shown_->trace;
  const trace::Call& call = trace.calls[stretch.call];
  std::string text(nameIn(trace, trace.labelOf(call)));
  if (call.bytes > 0) text += " · " + formatBytes(call.bytes);
  text += (stretch.estimated ? " · ≈ " : " · ") + formatTime(stretch.end - stretch.start);
  const std::string& site = trace.sites.at(call.site).text;
  return site.empty() ? text : text + " · " + site;
}

void TimelineView::zoom(double factor) {
  const Nanos middle = period_.low + length() / 2;
  const Nanos time = chosen_ ? stretchAt(*chosen_).start : middle;
  zoomOn(time >= period_.low && time <= period_.high ? time : middle, factor);
}

void TimelineView::zoomOn(Nanos time, double factor) {
  factor = std::min(factor, Millis(length()) / shortestPeriod);
  const Nanos start = time - scaled(time - period_.low, 1 / factor);
  setPeriod({start, start + scaled(length(), 1 / factor)});
}

void TimelineView::zoomOnChosen() {
  if (!chosen_) return;
  const Stretch& stretch = stretchAt(*chosen_);
  const Nanos around = std::max(4 * (stretch.end - stretch.start), shortestPeriod);
  setPeriod({stretch.start - around, stretch.end + around});
}

void TimelineView::setPeriod(Interval<Nanos> period) {
  const Nanos wanted = std::clamp(period.high - period.low, shortestPeriod, whole_.high);
  const Nanos start = std::clamp(period.low, Nanos(), whole_.high - wanted);
  period_ = {start, start + wanted};
  fitScrollBars();
  viewport()->update();
  Q_EMIT changed();
}

void TimelineView::choose(std::optional<Spot> spot) {
  reveal(spot);
  if (spot) Q_EMIT callChosen(stretchAt(*spot).call);
}

void TimelineView::reveal(std::optional<Spot> spot) {
  chosen_ = spot;
  Interval<Nanos> period = period_;
  if (spot) {
    const Stretch& stretch = stretchAt(*spot);
    if (stretch.end < period.low || stretch.start > period.high)
      period = {stretch.start - length() / 2, stretch.start + length() / 2};
    QScrollBar* lanes = verticalScrollBar();
    const auto lane = static_cast<int>(spot->lane);
    lanes->setValue(std::clamp(lanes->value(), lane + 1 - lanes->pageStep(), lane));
  }
  setPeriod(period);
}

void TimelineView::fitScrollBars() {
  const QScopedValueRollback own(fitting_, true);
  const auto steps = [this](Nanos time) {
    return static_cast<int>(scrollSteps * (Millis(time) / whole_.high));
  };
  horizontalScrollBar()->setRange(0, steps(whole_.high - length()));
  horizontalScrollBar()->setPageStep(std::max(1, steps(length())));
  horizontalScrollBar()->setSingleStep(std::max(1, steps(length() / 10)));
  horizontalScrollBar()->setValue(steps(period_.low));
  if (!shown_) return verticalScrollBar()->setRange(0, 0);
  const auto seen = static_cast<int>(picture().lanesIn(viewport()->height()));
  verticalScrollBar()->setRange(0, std::max(0, static_cast<int>(shown_->lanes.size()) - seen));
  verticalScrollBar()->setPageStep(seen);
}

void TimelineView::scrollContentsBy(int across, int) {
  viewport()->update();
  if (across == 0 || fitting_) return;
  const Nanos start = scaled(whole_.high, horizontalScrollBar()->value() / scrollSteps);
  period_ = {start, start + length()};
  Q_EMIT changed();
}

void TimelineView::resizeEvent(QResizeEvent*) { fitScrollBars(); }

TimelinePicture TimelineView::picture() const {
  return {shown_->trace,
          shown_->lanes,
          {period_, viewport()->width(), static_cast<std::size_t>(verticalScrollBar()->value())},
          fontMetrics()};
}

void TimelineView::paintEvent(QPaintEvent*) {
  if (!shown_ || shown_->lanes.empty()) return;
  QPainter painter(viewport());
  const TimelinePicture timeline = picture();
  timeline.paint(painter, viewport()->height(), palette());
  if (!chosen_) return;
  const int row = static_cast<int>(chosen_->lane) - verticalScrollBar()->value();
  const QRect box = timeline.stripOf(chosen_->lane).rectOf(stretchAt(*chosen_));
  if (row < 0 || row >= verticalScrollBar()->pageStep() || box.isEmpty()) return;
  painter.setPen(QPen(palette().color(QPalette::Text), 2));
  painter.drawRect(box.adjusted(-1, -1, 0, 1));
}

}  // namespace clferry
