#pragma once

#include "app/output.hpp"
#include "core/analysis/changes/named_run.hpp"

// The files that a command names.
namespace clferry {

/// Every run in the files, named so as to tell them apart. Prints their notices.
/// Throws InputError.
std::vector<NamedRun> openRunFiles(const Words& paths);

/// Throws InputError for an output that the guard would refuse, or that is named twice, so that no
/// work is done in vain. Call it again once all is read. `inputs` are files that are yet to be.
void checkOutputs(const std::vector<Output>& outputs, const Words& inputs = {});

/// What a program's words may name. A slip such as `-o blur.py -- python3 blur.py` must not cost
/// it.
Words filesAmong(const Words& program);

}  // namespace clferry
