#pragma once

class QString;
class QWidget;

namespace clferry {

/// Opens the manual in a window of its own, at a page such as "window.md#results".
void showManual(QWidget* window, const QString& page);

}  // namespace clferry
