#pragma once

#include "core/base/frames/stored_image.hpp"
#include "core/base/json_values.hpp"

// These pass from the reader to the program, and are in no file.
namespace clferry {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PixelLayout, kind, channelBytes, channels)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Placement, world, steps, origin)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(NiftiFacts, rigid, timeUnit, timeStep, intent, intentParameters)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Calibration, spacing, unit, evenSlices, placement, slope,
                                   intercept, whiteIsZero, palette, nifti)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(StoredImage, size, layout, slicesInFile, calibration, notices)

}  // namespace clferry
