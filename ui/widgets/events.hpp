#pragma once

#include <QEvent>
#include <QWidget>
#include <functional>
#include <optional>

namespace clferry {

/// Calls `act` for each event of that type, before the widget itself gets it.
void whenever(QWidget& widget, QEvent::Type type, const std::function<void()>& act);

/// `tipAt` gives the tool tip for a point of the widget, or nothing.
void giveTips(QWidget& widget, const std::function<QString(QPoint)>& tipAt);

/// Right and down count as positive. Null for a key that is no arrow.
QPoint directionOf(int key);
/// The factor of plus or minus, and nothing for any other key.
std::optional<double> zoomOf(int key);

}  // namespace clferry
