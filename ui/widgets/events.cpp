#include "ui/widgets/events.hpp"

#include <QHelpEvent>
#include <QToolTip>

namespace clferry {
namespace {

class EventWatcher final : public QObject {
 public:
  /// `take` says whether the event is used up.
  EventWatcher(QWidget& widget, QEvent::Type type, std::function<bool(QEvent&)> take)
      : QObject(&widget), type_(type), take_(std::move(take)) {
    widget.installEventFilter(this);
  }

  bool eventFilter(QObject*, QEvent* event) override {
    return event->type() == type_ && take_(*event);
  }

 private:
  QEvent::Type type_;
  std::function<bool(QEvent&)> take_;
};

}  // namespace

void whenever(QWidget& widget, QEvent::Type type, const std::function<void()>& act) {
  new EventWatcher(widget, type, [act](QEvent&) {
    act();
    return false;
  });
}

void giveTips(QWidget& widget, const std::function<QString(QPoint)>& tipAt) {
  new EventWatcher(widget, QEvent::ToolTip, [&widget, tipAt](QEvent& event) {
    const auto& help = dynamic_cast<QHelpEvent&>(event);
    QToolTip::showText(help.globalPos(), tipAt(help.pos()), &widget);
    return true;
  });
}

QPoint directionOf(int key) {
  switch (key) {
    case Qt::Key_Left: return {-1, 0};
    case Qt::Key_Right: return {1, 0};
    case Qt::Key_Up: return {0, -1};
    case Qt::Key_Down: return {0, 1};
    default: return {};
  }
}

std::optional<double> zoomOf(int key) {
  if (key == Qt::Key_Plus || key == Qt::Key_Equal) return 2;
  return key == Qt::Key_Minus ? std::optional(0.5) : std::nullopt;
}

}  // namespace clferry
