#include "app/file_arguments.hpp"

#include <QFileInfo>
#include <filesystem>
#include <set>

#include "app/output.hpp"
#include "core/files/run_file.hpp"
#include "core/files/save_file.hpp"

namespace clferry {
namespace {

std::filesystem::path identityOf(const std::string& path) {
  std::error_code unknown;
  return std::filesystem::weakly_canonical(std::filesystem::absolute(path, unknown), unknown);
}

/// In `export --html *.jsonl`, the first run would be taken for the report's name.
void checkSparesRuns(const Word& output) {
  const QString path = QString::fromStdString(output.value_or(""));
  if (!path.endsWith(".jsonl") || !QFileInfo(path).isFile()) return;
  throw writeError(path,
                   "that would replace a saved run; put the output's own name after its option");
}

}  // namespace

std::vector<NamedRun> openRunFiles(const Words& paths) {
  std::vector<NamedRun> runs;
  for (const std::string& path : paths) {
    std::ranges::move(openRuns(QString::fromStdString(path)), std::back_inserter(runs));
  }
  nameRuns(runs);
  for (const NamedRun& each : runs) std::ranges::for_each(each.run->problems(), printProblem);
  return runs;
}

void checkOutputs(std::vector<Word> outputs, const Words& inputs, const Word& runFile) {
  if (runFile == "-") throw InputError("-o cannot be '-'; name a file");
  if (std::ranges::count(outputs, Word("-")) > 1) {
    throw InputError("only one output can go to '-'; give each of the others a file of its own");
  }
  std::ranges::for_each(outputs, checkSparesRuns);
  outputs.push_back(runFile);
  std::set<std::filesystem::path> taken;
  for (const std::string& input : inputs) taken.insert(identityOf(input));
  for (const Word& output : outputs) {
    if (!output || output == "-") continue;
    const QString path = QString::fromStdString(*output);
    checkWritable(path);
    if (!isSpecialFile(path) && !taken.insert(identityOf(*output)).second) {
      throw writeError(path, "the command names it twice; give each output a file of its own");
    }
  }
}

}  // namespace clferry
