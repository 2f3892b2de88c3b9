#pragma once

#include "core/supervisor/supervisor.hpp"

namespace clferry {

/// Runs to the end, with a progress bar if standard error is a terminal. Ctrl+C stops the run and
/// keeps what was measured. Returns whether it was interrupted.
[[nodiscard]] bool runInTerminal(Supervisor& supervisor);

}  // namespace clferry
