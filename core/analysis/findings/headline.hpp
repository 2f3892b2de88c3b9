#pragma once

#include <string>

#include "core/analysis/results/results.hpp"

namespace clferry {

/// What the user wants to know of routes that include some with a host-pointer flag.
enum class Asked : std::uint8_t { fastest, flags };

/// The answer in one sentence, for the job of that case. It says what each flag does if that was
/// asked, or if the job has nothing else to compare. Empty while there are no figures.
std::string headlineAbout(std::size_t caseIndex, const Results& results, Asked asked);

}  // namespace clferry
