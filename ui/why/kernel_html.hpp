#pragma once

#include "core/report/document.hpp"
#include "core/user_kernel/why/why.hpp"

namespace clferry {

/// A kernel's tuning and its explanation, which may be null, with pictures. It needs a
/// QApplication.
report::Document kernelPageOf(const user::Tuning& tuning, const user::Why* why);

}  // namespace clferry
