#pragma once

#include "core/base/frames/frame.hpp"
#include "core/images/tiff_handle.hpp"
#include "core/images/tiff_samples.hpp"

namespace clferry {

/// Reads grey or RGB samples as they are, from strips or tiles, interleaved or in planes.
/// Throws InputError.
Frame readSamples(const TiffHandle& tiff, const SampleType& type, Shape shape);

}  // namespace clferry
