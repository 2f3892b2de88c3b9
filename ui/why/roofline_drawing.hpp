#pragma once

#include "core/user_kernel/why/why.hpp"
#include "ui/why/drawing.hpp"

namespace clferry {

/// Only words, until there are counts and limits.
Drawing rooflineDrawingOf(const user::Why& why);

}  // namespace clferry
