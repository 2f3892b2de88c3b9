#pragma once

#include "core/analysis/results/results.hpp"
#include "core/lessons/claim.hpp"

namespace clferry {

/// The time that a term names, of a case that has figures. Nothing if the run lacks that time.
std::optional<Estimate> timeOf(const Term& term, const Result& result, const Record& record);

/// The two terms' times from the further rounds that their cases took in turns. Nothing where those
/// are too few, or a term is about half of the run.
std::optional<std::pair<Estimate, Estimate>> timesInTurns(const Term& left, const Record& ofLeft,
                                                          const Term& right, const Record& ofRight);

/// Where the two cases did not have the same further rounds, the machine may have changed between
/// them. This then gives their times from the rounds before those, and otherwise nothing.
std::optional<std::pair<Estimate, Estimate>> timesBeforeParting(const Term& left,
                                                                const Record& ofLeft,
                                                                const Term& right,
                                                                const Record& ofRight);

}  // namespace clferry
