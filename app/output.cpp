#include "app/output.hpp"

#include <QFile>
#include <filesystem>
#include <iostream>
#include <set>

#include "core/files/run_file.hpp"
#include "core/files/save_file.hpp"

namespace clferry {

std::string printable(std::string_view text) {
  std::string clean(text);
  std::ranges::replace_if(clean, [](unsigned char c) { return c < ' ' || c == 0x7f; }, ' ');
  return clean;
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

std::vector<NamedRun> openRunFiles(const Words& paths) {
  std::vector<NamedRun> runs;
  for (const std::string& path : paths) {
    std::ranges::move(openRuns(QString::fromStdString(path)), std::back_inserter(runs));
  }
  nameRuns(runs);
  return runs;
}

void checkOutputs(const std::vector<Word>& outputs, const Words& inputs) {
  const auto identity = [](const std::string& path) {
    std::error_code unknown;
    return std::filesystem::weakly_canonical(std::filesystem::absolute(path, unknown), unknown);
  };
  std::set<std::filesystem::path> taken;
  for (const std::string& input : inputs) taken.insert(identity(input));
  for (const Word& output : outputs) {
    if (!output) continue;
    const QString path = QString::fromStdString(*output);
    if (*output != "-") checkWritable(path);
    if (!isSpecialFile(path) && !taken.insert(identity(*output)).second) {
      throw writeError(path, "the command names it twice; give each output a file of its own");
    }
  }
}

}  // namespace clferry
