#pragma once

#include <optional>

#include "app/command.hpp"
#include "core/analysis/changes/named_run.hpp"
#include "core/files/run_writer.hpp"

namespace clferry {

/// What -o names, if it is given.
class RunOutput {
 public:
  /// Takes the file for this command. Throws InputError.
  explicit RunOutput(const Word& path);

  /// Saves each event that it is given. It must not outlive this object.
  [[nodiscard]] EventSink sink();
  /// Says so if an older file stayed, for want of a sample.
  void tellIfSpared() const;

 private:
  Word path_;
  std::optional<RunFileWriter> file_;
};

/// Whether none of them has a sample.
bool areEmpty(NamedRuns runs);

}  // namespace clferry
