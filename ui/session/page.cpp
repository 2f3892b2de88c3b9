#include "ui/session/page.hpp"

#include <QFileInfo>
#include <utility>

namespace clferry {

bool Page::opens(const QString& path) const {
  return info_.endings.contains(QFileInfo(path).suffix(), Qt::CaseInsensitive);
}

void Page::setStatus(const QString& status) {
  if (std::exchange(status_, status) != status) Q_EMIT changed();
}

}  // namespace clferry
