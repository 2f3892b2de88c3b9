#pragma once

#include "app/command.hpp"
#include "core/analysis/changes/named_run.hpp"

// The files that a command names.
namespace clferry {

/// Every run in the files, named so as to tell them apart. Prints their notices.
/// Throws InputError.
std::vector<NamedRun> openRunFiles(const Words& paths);

/// Throws InputError before any work is done if an output cannot be written, or would overwrite an
/// input or another output. `runFile` is the one output that may replace a saved run.
void checkOutputs(std::vector<Word> outputs, const Words& inputs, const Word& runFile = {});

}  // namespace clferry
