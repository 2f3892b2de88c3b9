#pragma once

#include <string>

#include <CLI/CLI.hpp>

namespace clferry {

/// The manual page in roff, with every command and option that has been declared.
std::string manualPage(const CLI::App& program);

}  // namespace clferry
