#pragma once

#include "core/files/images/tiff_handle.hpp"
#include "core/files/images/tiff_samples.hpp"
#include "core/model/frames/frame.hpp"

namespace clferry {

/// Reads grey or RGB samples as they are, from strips or tiles, interleaved or in planes.
/// Throws InputError.
Frame readSamples(const TiffHandle& tiff, const SampleType& type, Shape shape);

}  // namespace clferry
