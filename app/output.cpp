#include "app/output.hpp"

#include <QFile>
#include <iostream>
#include <optional>
#include <utility>

#include "core/storage/guard.hpp"
#include "core/storage/printable.hpp"
#include "core/storage/save_file.hpp"

namespace clferry {
namespace {

std::optional<InputError>& printingFailure() {
  static std::optional<InputError> failure;
  return failure;
}

}  // namespace

void printResult(std::string_view text) {
  writeOutput({"-"}, [text](QIODevice& out) { out.write(printableLines(text).c_str()); });
}

void printProblem(std::string_view message) {
  std::cerr << "clferry: " + printable(message) + '\n';
}

void writeOutput(const Output& output, const std::function<void(QIODevice&)>& write) {
  if (!output.path) return;
  if (output.path != "-") {
    saveOutput(QString::fromStdString(*output.path), output.kind, write);
    return;
  }
  QFile out;
  if (out.open(stdout, QIODevice::WriteOnly)) write(out);
  if (writingFailed(out)) printingFailure() = writeError("standard output", out);
}

void writeResult(const Output& output, bool isEmpty, const std::function<void(QIODevice&)>& write) {
  if (!isEmpty || output.path.value_or("-") == "-" ||
      !hasContent(QString::fromStdString(*output.path)))
    return writeOutput(output, write);
  printProblem("nothing was measured, so '" + *output.path + "' is left as it was");
}

void checkPrinted() {
  if (const auto failure = std::exchange(printingFailure(), {})) throw InputError(*failure);
}

}  // namespace clferry
