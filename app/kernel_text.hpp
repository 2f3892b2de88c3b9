#pragma once

#include <string>

#include "core/kernel/report/tuning.hpp"

namespace clferry {

/// The fastest configurations, the heat map, what failed, what was checked, and the verdict.
std::string kernelText(const user::Tuning& tuning);

}  // namespace clferry
