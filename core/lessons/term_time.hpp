#pragma once

#include "core/analysis/results/results.hpp"
#include "core/lessons/claim.hpp"

namespace clferry {

/// The time that a term names, of a case that has figures. Nothing if the run lacks that time.
std::optional<Estimate> timeOf(const Term& term, const Result& result, const Record& record);

}  // namespace clferry
