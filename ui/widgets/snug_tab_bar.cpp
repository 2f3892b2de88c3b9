#include "ui/widgets/snug_tab_bar.hpp"

#include <QProxyStyle>

namespace clferry {
namespace {

constexpr int leastTabPadding = 6;
constexpr int spareTabPadding = 18;

/// A style cuts off the text that reaches into its padding.
class SnugStyle final : public QProxyStyle {
 public:
  int pixelMetric(PixelMetric metric, const QStyleOption* option,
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

}  // namespace clferry
