#pragma once

#include <Qt>

class QSplitter;
class QWidget;

namespace clferry {

/// Two parts that share their room in the given proportion until the user changes it.
QSplitter* splitOf(Qt::Orientation orientation, QWidget* first, QWidget* second, double firstShare);

}  // namespace clferry
