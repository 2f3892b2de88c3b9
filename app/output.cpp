#include "app/output.hpp"

#include <QFile>
#include <iostream>
#include <optional>
#include <utility>

#include "core/files/printable.hpp"
#include "core/files/save_file.hpp"

namespace clferry {
namespace {

std::optional<InputError>& printingFailure() {
  static std::optional<InputError> failure;
  return failure;
}

}  // namespace

void printResult(std::string_view text) {
  writeOutput("-", [text](QIODevice& out) { out.write(text.data(), std::ssize(text)); });
}

void printProblem(std::string_view message) {
  std::cerr << "clferry: " + printable(message) + '\n';
}

void writeOutput(const std::string& target, const std::function<void(QIODevice&)>& write) {
  if (target != "-") {
    saveFile(QString::fromStdString(target), write);
    return;
  }
  QFile out;
  if (out.open(stdout, QIODevice::WriteOnly)) write(out);
  if (writingFailed(out)) printingFailure() = writeError("standard output", out);
}

void checkPrinted() {
  if (const auto failure = std::exchange(printingFailure(), {})) throw InputError(*failure);
}

}  // namespace clferry
