#include "app/named_fixes.hpp"

#include "app/output.hpp"
#include "core/base/errors.hpp"

namespace clferry {

NamedFixes::NamedFixes(const Words& names, const Word& tunedFile, bool forced)
    : file_(tunedFile.value_or("")),
      boost_{trace::fixesNamed(names, tunedFile.has_value()), forced} {
  if (!tunedFile) return;
  if (!boost_.fixes.contains(trace::Fix::tuned))
    throw InputError("--tuned names a file, but the fixes leave it out; add 'tuned' to them");
  try {
    entries_ = trace::readTunedFile(QString::fromStdString(file_));
    boost_.tunedFolder = folder_.emplace(entries_).path();
  } catch (const InputError& error) {
    printProblem(error.what() + std::string(". The program runs without it."));
    boost_.fixes.erase(trace::Fix::tuned);
  }
}

void NamedFixes::reportIfStale(const trace::FixCounts& work) const {
  if (folder_ && workOf(work, trace::Fix::tuned).calls == 0)
    printProblem("no launch fitted '" + file_ +
                 "', so the program ran without it: " + trace::whyUnused(entries_));
}

}  // namespace clferry
