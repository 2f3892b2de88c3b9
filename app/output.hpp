#pragma once

#include <functional>
#include <string>
#include <string_view>

class QIODevice;

namespace clferry {

/// Text from a file or a driver, without the control characters that a terminal would obey.
std::string printable(std::string_view text);

/// To standard output. Throws InputError if that fails.
void printResult(std::string_view text);

/// One line on standard error.
void printProblem(std::string_view message);

/// To a file, or to standard output for "-". Throws InputError.
void writeOutput(const std::string& target, const std::function<void(QIODevice&)>& write);

}  // namespace clferry
