#pragma once

#include "core/images/tiff_handle.hpp"

// A TIFF's pages, without its thumbnails and masks. All of these throw InputError.
namespace clferry {

struct TiffPages {
  std::uint64_t count = 1;
  bool reducedOnly = false;  ///< It has no full image, so its first directory stands for one.
};

TiffPages goToFirstPage(const TiffHandle& tiff);

/// Where the first `most` pages are described. They are fewer if one directory stands for a stack.
std::vector<std::uint64_t> pageDirectories(const TiffHandle& tiff, std::uint64_t most);

}  // namespace clferry
