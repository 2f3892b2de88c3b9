#pragma once

#include <string>

#include "core/analysis/results/results.hpp"

namespace clferry {

/// One plain sentence on what a group's figures show. Empty if they show nothing yet.
std::string findingFor(const Group& group, const Results& results);

/// The finding of the case's group, or else of the first group that has one.
std::string findingAbout(std::size_t caseIndex, const Results& results);

}  // namespace clferry
