#pragma once

#include <QScreen>
#include <QWidget>

namespace clferry {

/// 1280×720, or the whole of a projector's screen, where there is no room for a title bar as well.
inline void fitProjector(QWidget& window) {
  window.resize(1280, 720);
  if (window.screen()->availableSize().height() < 768) window.setWindowState(Qt::WindowMaximized);
}

}  // namespace clferry
