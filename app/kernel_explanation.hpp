#pragma once

#include <CLI/CLI.hpp>

#include "app/output.hpp"
#include "app/terminal_run.hpp"
#include "core/user_kernel/planning/kernel_plan.hpp"

namespace clferry {

/// What `clferry kernel` does after the tuning: --explain, and the reports of both.
struct ExplanationOptions {
  bool explain = false;
  bool countsOnly = false;
  Word json;
  Word html;
  Word rewritten;

  void declare(CLI::App& app);
  [[nodiscard]] bool takesOutput() const { return json == "-" || html == "-"; }
  // These throw InputError.
  [[nodiscard]] std::vector<Output> outputs() const;
  void checkFrames(std::size_t count) const;
  /// Notes in `measured` if it was interrupted, or could not go on.
  void carryOut(const user::PreparedKernel& kernel, JobResult& measured,
                std::optional<Millis> timeLeft, bool prints) const;
};

}  // namespace clferry
