#pragma once

#include <algorithm>
#include <cmath>

#include "core/base/frames/calibration.hpp"

namespace clferry {

/// Of a picture with so many pixels in each unit. Programs that know no resolution write 1, 72 or
/// 96 to the inch, which says nothing of the subject.
inline Calibration calibrationByResolution(double across, double down, const std::string& unit) {
  const double inInch = across * 25.4 / millimetresIn(unit).value_or(25.4);
  const auto isStated = [&](double usual) { return std::abs(inInch - usual) < usual / 1000; };
  Calibration calibration;
  if (across > 0 && (across != down || std::ranges::none_of(std::array{1, 72, 96}, isStated)))
    calibration.setSpacing({1 / across, 1 / down}, {unit});
  return calibration;
}

}  // namespace clferry
