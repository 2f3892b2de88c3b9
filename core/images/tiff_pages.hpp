#pragma once

#include <string>
#include <vector>

#include "core/images/tiff_handle.hpp"

namespace clferry {

/// Goes to the first page that is no thumbnail or mask, and tells of the pages that this leaves
/// out. Throws InputError.
std::vector<std::string> goToFirstPage(const TiffHandle& tiff);

}  // namespace clferry
