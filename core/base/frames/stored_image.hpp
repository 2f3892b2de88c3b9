#pragma once

#include <string>
#include <vector>

#include "core/base/frames/calibration.hpp"
#include "core/base/frames/slices.hpp"

namespace clferry {

/// What a file's header says of the pixels that are about to be read.
struct StoredImage {
  Size size;
  PixelLayout layout;
  std::uint64_t slicesInFile = 1;
  Calibration calibration{};
  std::vector<std::string> notices{};  ///< What the user may not expect.

  [[nodiscard]] Bytes sliceBytes() const {
    return size.slice().pixels() * layout.channels * layout.channelBytes;
  }
  [[nodiscard]] Bytes bytes() const { return sliceBytes() * size.depth; }
};

/// Of an array whose first side runs along a row. Of further dimensions it takes the first volume,
/// with a notice. Throws InputError for sides past the limits, and slices that it does not have.
StoredImage storedArray(std::vector<std::uint64_t> sides, PixelLayout layout, Slices slices);

/// "it holds 20 volumes, and only the first is used"
std::string firstVolumeNotice(std::uint64_t volumes);

}  // namespace clferry
