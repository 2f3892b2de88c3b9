#pragma once

#include "core/files/image_file.hpp"
#include "core/supervisor/supervisor.hpp"

namespace clferry {

/// Reads the user's image, and prints what there is to say about it.
LoadedImage readImageAndTell(const std::string& path);

/// Runs to the end, with a progress bar if standard error is a terminal. Ctrl+C stops the run and
/// keeps what was measured. Returns whether it was interrupted.
[[nodiscard]] bool runInTerminal(Supervisor& supervisor);

}  // namespace clferry
