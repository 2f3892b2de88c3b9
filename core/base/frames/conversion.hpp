#pragma once

#include "core/base/frames/frame.hpp"

namespace clferry {

/// The same values in another pixel type. A colour gains an opaque alpha, or loses one. Throws
/// InputError if any value would change.
Frame converted(const Frame& frame, PixelType pixel);

}  // namespace clferry
