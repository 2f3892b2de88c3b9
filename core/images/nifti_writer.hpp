#pragma once

#include <string>

#include "core/base/frames/calibration.hpp"
#include "core/base/frames/shape.hpp"

namespace clferry {

/// Why NIfTI-1 cannot hold such a frame, if it cannot.
std::optional<std::string> whyNotNifti(Shape shape);

/// All that comes before the pixels.
std::string niftiHeader(Shape shape, const Calibration& calibration);

}  // namespace clferry
