#pragma once

#include <QList>

class QSplitter;
class QWidget;

// What the three windows have in common.
namespace clferry {

/// Gives a window its icon, the user's colours, a ring around the keyboard's focus, Ctrl+W, and a
/// size: 1280×720, or the whole of a projector's screen, which has no room for a title bar as well.
void setUpWindow(QWidget& window, const QString& title);

/// Two parts that share their room in the given proportion until the user changes it.
QSplitter* splitOf(Qt::Orientation orientation, QWidget* first, QWidget* second, double firstShare);

}  // namespace clferry
