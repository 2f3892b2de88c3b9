#pragma once

#include "core/run/plan.hpp"

// What older run files do not say, and so must be read from their keys and reasons.
namespace clferry {

/// Fills in the job, technique, twins, phases and memory need.
void declareByKey(BenchmarkInfo& benchmark);

/// Whether the frame's columns became the rows of the case's result.
bool turnedInOldFile(const Case& spec);

/// Whether a case with this reason was only found to differ from the baseline.
bool blamesBaselineInOldFile(std::string_view reason);

/// The passes of a convolution, which also have their places among the columns of CSV.
std::vector<Phase> convolutionPasses();

}  // namespace clferry
