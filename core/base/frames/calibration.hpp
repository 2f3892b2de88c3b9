#pragma once

#include <array>

namespace clferry {

/// What a file says of its pixels' meaning. It changes no pixel.
struct Calibration {
  std::array<double, 3> spacing{1, 1, 1};  ///< From one pixel to the next, along x, y and z.
  bool inMillimetres = false;              ///< Else the spacing has no known unit.
  // A stored value stands for `slope * value + intercept`, as in Hounsfield units.
  double slope = 1;
  double intercept = 0;

  [[nodiscard]] bool rescales() const { return slope != 1 || intercept != 0; }
};

}  // namespace clferry
