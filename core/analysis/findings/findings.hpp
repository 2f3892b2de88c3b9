#pragma once

#include <string>

#include "core/analysis/results/results.hpp"

namespace clferry {

/// The ranked cases that a group's sentence holds against each other, fastest first. A copy inside
/// the device wins against uploads, but is no answer to how to upload.
std::vector<const Result*> rivalsIn(const Group& group, const Results& results);

/// One plain sentence on what a group's figures show. Empty if they show nothing yet.
std::string findingFor(const Group& group, const Results& results);

/// The finding of the case's group, or else of the first group that has one.
std::string findingAbout(std::size_t caseIndex, const Results& results);

}  // namespace clferry
