#pragma once

#include "app/command.hpp"
#include "core/trace/boosting/fixes.hpp"
#include "core/trace/boosting/tuned_file.hpp"

namespace clferry {

/// The fixes that a command line names, with the file of `--tuned`.
class NamedFixes {
 public:
  /// A file that cannot be read is reported, and left out. Throws InputError for a wrong name.
  NamedFixes(const Words& names, const Word& tunedFile, bool forced);

  [[nodiscard]] const trace::Boost& boost() const { return boost_; }
  /// Says so if the file was of no use in a run that did this.
  void reportIfStale(const trace::FixCounts& work) const;

 private:
  std::string file_;
  trace::TunedEntries entries_;
  std::optional<trace::TunedFolder> folder_;
  trace::Boost boost_;
};

}  // namespace clferry
