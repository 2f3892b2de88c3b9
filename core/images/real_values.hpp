#pragma once

#include "core/base/frames/calibration.hpp"
#include "core/base/frames/frame.hpp"

namespace clferry {

/// A grey frame with its rescale applied. It keeps its pixel type if that holds every value
/// exactly. Otherwise it gets f32, or f64 if f32 would blur the step from one stored value to the
/// next. Throws InputError if there is no room for it.
Frame realValuesOf(const Frame& stored, const Calibration& calibration);

}  // namespace clferry
