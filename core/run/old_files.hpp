#pragma once

#include "core/run/plan.hpp"

// What older run files do not say, and so must be read from their benchmarks' keys.
namespace clferry {

/// Fills in the job, technique, twins, phases and memory need.
void declareByKey(BenchmarkInfo& benchmark);

/// Whether the frame's columns became the rows of the case's result.
bool turnedInOldFile(const Case& spec);

/// The passes of a convolution, which also have their places among the columns of CSV.
std::vector<Phase> convolutionPasses();

}  // namespace clferry
