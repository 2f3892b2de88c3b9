#pragma once

#include "core/images/tiff_handle.hpp"

namespace clferry {

/// How a TIFF's pages make a volume.
struct TiffStack {
  std::uint64_t slices = 1;
  std::uint64_t pagesApart = 1;  ///< From one slice to the next, with other channels between them.
};

/// By the current page's description, as ImageJ, OME or tifffile write it. Without one, each of the
/// `pages` is a slice.
TiffStack stackOf(const TiffHandle& tiff, std::uint64_t pages);

}  // namespace clferry
