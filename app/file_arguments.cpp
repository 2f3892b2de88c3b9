#include "app/file_arguments.hpp"

#include "core/storage/guard.hpp"
#include "core/storage/run_file.hpp"
#include "core/storage/save_file.hpp"

namespace clferry {

std::vector<NamedRun> openRunFiles(const Words& paths) {
  std::vector<NamedRun> runs;
  for (const std::string& path : paths) {
    std::ranges::move(openRuns(QString::fromStdString(path)), std::back_inserter(runs));
  }
  nameRuns(runs);
  for (const NamedRun& each : runs) std::ranges::for_each(each.run->problems(), printProblem);
  return runs;
}

void checkOutputs(const std::vector<Output>& outputs, const Words& inputs) {
  if (std::ranges::count(outputs, Word("-"), &Output::path) > 1) {
    throw InputError("only one output can go to '-'; give each of the others a file of its own");
  }
  std::ranges::for_each(inputs, noteInput);
  Words taken;
  for (const auto& [name, kind] : outputs) {
    if (name == "-" && (kind == FileKind::run || kind == FileKind::trace))
      throw InputError("-o cannot be '-'; name a file");
    const QString path = QString::fromStdString(name.value_or(""));
    if (!name || name == "-" || isSpecialFile(path)) continue;
    checkOutput(path, kind);
    if (std::ranges::any_of(taken, std::bind_front(isSameFile, *name)))
      throw writeError(path, "the command names it twice; give each output a file of its own");
    taken.push_back(*name);
  }
}

Words filesAmong(const Words& program) {
  Words files;
  for (const std::string& word : program)
    files.insert(files.end(), {word, word.substr(word.find('=') + 1)});
  return files;
}

}  // namespace clferry
