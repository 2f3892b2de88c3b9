#pragma once

#include <filesystem>

#include "core/base/units.hpp"

namespace clferry::trace {

/// The worker's part of `clferry tune`: finds the fastest change to a saved launch that gives the
/// same bits. See `tuning::Progress`.
void searchSavedLaunch(const std::filesystem::path& file, Nanos timeLimit);

}  // namespace clferry::trace
