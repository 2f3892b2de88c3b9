#pragma once

#include <QStringList>

class QWidget;

namespace clferry::test {

/// Paints each widget on show, and looks at where its text lands. Gives a line for each text that
/// is cut or lies over another, and for each column or bar that is out of sight.
QStringList layoutFaultsIn(QWidget& window);

}  // namespace clferry::test
