#pragma once

#include <QAbstractScrollArea>
#include <memory>

#include "ui/program/open_trace.hpp"
#include "ui/program/timeline/timeline_picture.hpp"

namespace clferry {

/// The lanes of a trace, from the whole run down to one call. One call can be chosen.
class TimelineView : public QAbstractScrollArea {
  Q_OBJECT

 public:
  TimelineView();

  /// A later reading of the same file keeps the zoom. It may be null.
  void showTrace(std::shared_ptr<const OpenTrace> shown);
  /// Chooses the call, and zooms until it is seen among its neighbours.
  void showCall(std::size_t call);
  /// Zooms to that time and some on each side, with no call chosen.
  void showSpan(trace::Span span);
  /// More than 1 zooms in: on the chosen call if that is in view, and else on the middle.
  void zoom(double factor);
  void showWholeRun() { setPeriod(whole_); }

  [[nodiscard]] Interval<Nanos> period() const { return period_; }
  /// The chosen call in one line, or nothing.
  [[nodiscard]] std::string chosenText() const;

 Q_SIGNALS:
  /// Of the period or of the chosen call.
  void changed();
  /// By the user.
  void callChosen(std::size_t call);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void scrollContentsBy(int across, int down) override;
  // timeline_input.cpp
  void wheelEvent(QWheelEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  struct Spot {
    std::size_t lane = 0;
    std::size_t stretch = 0;
  };

  [[nodiscard]] TimelinePicture picture() const;
  [[nodiscard]] const Stretch& stretchAt(Spot spot) const {
    return shown_->lanes[spot.lane].stretches()[spot.stretch];
  }
  [[nodiscard]] Nanos length() const { return period_.high - period_.low; }
  [[nodiscard]] std::optional<Spot> spotAt(QPoint point) const;
  /// Kept within the whole run.
  void setPeriod(Interval<Nanos> period);
  void zoomOn(Nanos time, double factor);
  void zoomOnChosen();
  /// Scrolls until it is in view.
  void reveal(std::optional<Spot> spot);
  /// The same, as the user's choice.
  void choose(std::optional<Spot> spot);
  void step(int stretches, int lanes);
  void fitScrollBars();

  std::shared_ptr<const OpenTrace> shown_;
  Interval<Nanos> whole_{Nanos(), Nanos(1000)};
  Interval<Nanos> period_ = whole_;
  std::optional<Spot> chosen_;
  Nanos held_{};  ///< The time that a drag keeps under the pointer.
  bool fitting_ = false;
};

}  // namespace clferry
