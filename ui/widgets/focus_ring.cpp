#include "ui/widgets/focus_ring.hpp"

#include <QApplication>
#include <QFocusEvent>
#include <QPainter>
#include <QTimer>
#include <QWidget>

#include "ui/widgets/appearance.hpp"

namespace clferry {
namespace {

/// In its window's coordinates, less what is scrolled out of sight.
QRect partOnShow(const QWidget& widget) {
  QRect part = widget.window()->rect();
  for (const QWidget* each = &widget; !each->isWindow(); each = each->parentWidget()) {
    const QRect whole(each->mapTo(widget.window(), QPoint()), each->size());
    part &= whole.adjusted(-2, -2, 2, 2);
  }
  return part;
}

class FocusRing final : public QWidget {
 public:
  explicit FocusRing(QWidget& window) : QWidget(&window) {
    setObjectName("focusRing");
    setAttribute(Qt::WA_TransparentForMouseEvents);
    hide();
    settled_.setSingleShot(true);
    connect(&settled_, &QTimer::timeout, this, [this] { place(); });
    QCoreApplication::instance()->installEventFilter(this);
  }

 protected:
  bool eventFilter(QObject*, QEvent* event) override {
    switch (event->type()) {
      case QEvent::FocusIn: {
        const auto* focus = dynamic_cast<QFocusEvent*>(event);
        const Qt::FocusReason why = focus == nullptr ? Qt::NoFocusReason : focus->reason();
        byKeyboard_ = byKeyboard_ || why == Qt::TabFocusReason || why == Qt::BacktabFocusReason ||
                      why == Qt::ShortcutFocusReason;
        break;
      }
      case QEvent::MouseButtonPress: byKeyboard_ = false; break;
      case QEvent::FocusOut:
      case QEvent::Move:
      case QEvent::Resize: break;
      default: return false;
    }
    if (byKeyboard_ || isVisible()) settled_.start(0);
    return false;
  }

  void paintEvent(QPaintEvent*) override {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(accentText(palette()), 2));
    painter.drawRoundedRect(rect().adjusted(1, 1, -1, -1), 3, 3);
  }

 private:
  void place() {
    const QWidget* focus = QApplication::focusWidget();
    // A menu bar takes the focus while one of its menus is open.
    const bool ringed = byKeyboard_ && focus != nullptr && window()->isAncestorOf(focus) &&
                        !focus->isWindow() && focus->focusPolicy() != Qt::NoFocus;
    setVisible(ringed);
    if (!ringed) return;
    setGeometry(partOnShow(*focus));
    raise();
  }

  QTimer settled_;
  bool byKeyboard_ = false;
};

}  // namespace

void ringTheFocusIn(QWidget& window) { new FocusRing(window); }

}  // namespace clferry
