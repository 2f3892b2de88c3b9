#pragma once

#include <string>

#include "core/model/run.hpp"

namespace clferry {

/// A run for the terminal: a ranked table with a finding for each group.
std::string resultsTable(const Run& run);

}  // namespace clferry
