#include "ui/session/page.hpp"

#include <utility>

namespace clferry {

void Page::setStatus(const QString& status) {
  if (std::exchange(status_, status) != status) Q_EMIT changed();
}

}  // namespace clferry
