#include "ui/widgets/snug_tab_bar.hpp"

#include <QPainter>
#include <QProxyStyle>

#include "ui/widgets/appearance.hpp"

namespace clferry {
namespace {

constexpr int leastTabPadding = 6;
constexpr int spareTabPadding = 18;

/// A style cuts off the text that reaches into its padding.
class SnugStyle final : public QProxyStyle {
 public:
  [[nodiscard]] int pixelMetric(PixelMetric metric, const QStyleOption* option,
                                const QWidget* widget) const override {
    return metric == PM_TabBarTabHSpace ? leastTabPadding
                                        : QProxyStyle::pixelMetric(metric, option, widget);
  }
};

}  // namespace

SnugTabBar::SnugTabBar() {
  auto* snug = new SnugStyle;
  snug->setParent(this);
  setStyle(snug);
  setDrawBase(false);
  setExpanding(false);
}

QSize SnugTabBar::tabSizeHint(int index) const {
  return QTabBar::tabSizeHint(index) + QSize(spareTabPadding, 0);
}

QSize SnugTabBar::minimumTabSizeHint(int index) const { return QTabBar::tabSizeHint(index); }

void SnugTabBar::paintEvent(QPaintEvent* event) {
  QTabBar::paintEvent(event);
  const QRect chosen = tabRect(currentIndex());
  QPainter(this).fillRect(chosen.x() + 2, chosen.y(), chosen.width() - 4, 2, accentText(palette()));
}

}  // namespace clferry
