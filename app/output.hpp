#pragma once

#include <functional>
#include <string>
#include <string_view>

class QIODevice;

namespace clferry {

/// To standard output. A failure is kept for `checkPrinted`, so that it costs no other output.
void printResult(std::string_view text);

/// One line on standard error.
void printProblem(std::string_view message);

/// To a file, which may throw InputError, or to standard output for "-".
void writeOutput(const std::string& target, const std::function<void(QIODevice&)>& write);

/// Throws InputError if something was lost on standard output. A closed pipe is no loss.
void checkPrinted();

}  // namespace clferry
