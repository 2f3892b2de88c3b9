#include "ui/session/page.hpp"

#include <QFileInfo>
#include <QTabBar>
#include <utility>

namespace clferry {

bool Page::opens(const QString& path) const {
  return info_.endings.contains(QFileInfo(path).suffix(), Qt::CaseInsensitive);
}

void Page::step(int by) {
  const auto bars = findChildren<QTabBar*>();
  const auto shown = std::ranges::find_if(bars, &QWidget::isVisible);
  if (shown == bars.end()) return;
  QTabBar& tabs = **shown;
  int next = tabs.currentIndex() + by;
  while (next >= 0 && next < tabs.count() && !tabs.isTabVisible(next)) next += by;
  tabs.setCurrentIndex(next);
}

void Page::setStatus(const QString& status) {
  if (std::exchange(status_, status) != status) Q_EMIT changed();
}

}  // namespace clferry
