#include "app/output.hpp"

#include <QFile>
#include <QRegularExpression>
#include <iostream>

#include "core/files/save_file.hpp"

namespace clferry {

std::string printable(std::string_view text) {
  static const QRegularExpression control(R"(\p{Cc})");
  return QString::fromUtf8(text.data(), std::ssize(text)).replace(control, " ").toStdString();
}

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
  if (out.error() != QFileDevice::NoError || !out.flush()) throw writeError("standard output", out);
}

}  // namespace clferry
