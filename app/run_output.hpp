#pragma once

#include <optional>

#include "app/command.hpp"
#include "core/analysis/changes/named_run.hpp"
#include "core/run/supervisor/job.hpp"
#include "core/storage/run_writer.hpp"

namespace clferry {

/// What -o names, if it is given.
class RunOutput {
 public:
  /// Takes the file for this command. Throws InputError.
  explicit RunOutput(const Word& path);

  /// Saves each event that it is given. It must not outlive this object.
  [[nodiscard]] EventSink sink();
  /// Named after the file, as they would be if it were opened.
  [[nodiscard]] std::vector<NamedRun> named(const Runs& runs) const;
  /// Says so if an older file stayed, for want of a sample.
  void tellIfSpared() const;

 private:
  Word path_;
  std::optional<RunFileWriter> file_;
};

/// Whether none of them has a sample.
bool areEmpty(NamedRuns runs);

}  // namespace clferry
