#pragma once

class QWidget;

namespace clferry {

/// Opens the report of `clferry doctor` beside `parent`, and returns at once. If it is open
/// already, it comes to the front.
void showDoctor(QWidget* parent);

}  // namespace clferry
