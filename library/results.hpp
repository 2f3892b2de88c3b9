#pragma once

#include "clferry/runner.hpp"
#include "core/run/run.hpp"

namespace clferry::v1 {

/// Group by group, fastest first.
std::vector<Result> resultsOutside(const Run& run);

}  // namespace clferry::v1
