#pragma once

#include <optional>

#include "app/command.hpp"
#include "core/files/run_writer.hpp"
#include "core/model/errors.hpp"
#include "core/supervisor/supervisor.hpp"

namespace clferry {

/// What -o names, if it is given. A full disk must not cost the results, so the run goes on and
/// the failure is kept for `finish`.
class RunOutput {
 public:
  /// Takes the file for this command. Throws InputError.
  explicit RunOutput(const Word& path);

  void follow(Supervisor& supervisor);
  /// Call it after the other outputs. Says if nothing was saved, or throws InputError.
  void finish() const;

 private:
  Word path_;
  std::optional<RunFileWriter> file_;
  std::optional<InputError> failure_;
};

/// Whether another output of a run is to be written. One that was stopped before its first sample
/// leaves an older file as it is, and says so.
bool isDue(const Word& output, const Run& run);

}  // namespace clferry
