#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "app/command.hpp"
#include "core/storage/file_kind.hpp"

class QIODevice;

namespace clferry {

/// To standard output. A failure is kept for `checkPrinted`, so that it costs no other output.
void printResult(std::string_view text);

/// One line on standard error.
void printProblem(std::string_view message);

/// What an option asks to have written: a file, standard output for "-", or nothing.
struct Output {
  Word path;
  FileKind kind = FileKind::other;
};

/// Through the guard, which may throw InputError.
void writeOutput(const Output& output, const std::function<void(QIODevice&)>& write);

/// The same, but an empty result leaves an older file as it is, and says so.
void writeResult(const Output& output, bool isEmpty, const std::function<void(QIODevice&)>& write);

/// Throws InputError if something was lost on standard output. A closed pipe is no loss.
void checkPrinted();

}  // namespace clferry
