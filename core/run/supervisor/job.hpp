#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "core/run/run.hpp"

namespace clferry {

using Runs = std::vector<std::shared_ptr<const Run>>;

using MoreRoundsOf = std::function<std::vector<MoreRounds>(const Run&)>;

/// How far measuring has come, for a progress bar and the line under it.
struct JobProgress {
  double fraction = 0;
  std::string text;
};

JobProgress progressOf(const Run& run);

/// What a PlanRunner is to measure: plans in turn, each of which may depend on the runs before it.
struct Job {
  /// Is given the runs so far, and gives nothing after the last plan. It must give a first one.
  std::function<std::optional<Plan>(const Runs&)> nextPlan;
  /// The user's frame, or empty for the phantom.
  Frame image{};
  /// Is asked as a run goes on. If it says so, that run ends and the next follows.
  std::function<bool(const Run&)> outOfTime = [](const Run&) { return false; };
  std::function<JobProgress(const Run&)> progress = progressOf;
  user::Data data{};  ///< Of the user's kernel.
  /// Is asked when every case has finished. The run goes on with those that it names.
  MoreRoundsOf moreRounds = [](const Run&) { return std::vector<MoreRounds>(); };
};

/// A job whose plans are all known at the start.
Job jobOf(std::vector<Plan> plans, Frame image = {});

}  // namespace clferry
