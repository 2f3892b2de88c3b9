#pragma once

#include <string>

namespace clferry {

/// The name of each file that this process has opened, with a null after each.
const std::string& openedFiles();

}  // namespace clferry
