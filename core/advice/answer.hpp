#pragma once

#include "core/advice/passes.hpp"
#include "core/advice/question.hpp"

namespace clferry::advice {

/// With this many, the slowest sample is past the true p99 in 95% of runs.
inline constexpr std::size_t samplesForP99 = 300;

enum class Stage : std::uint8_t { up, kernel, down };
constexpr auto namesOf(Stage) { return names("upload", "kernel", "download"); }

/// Of a route with the user's kernel in it.
struct WholeJob {
  Millis latency{};                  ///< From handing a frame over to having its result.
  std::map<Stage, Millis> stages{};  ///< Each alone. Empty if they were not measured.

  /// The longest.
  [[nodiscard]] std::optional<Stage> limit() const;
};

/// A route that was measured and verified.
struct Ranked {
  Case spec;
  std::string label;    ///< Plain words that tell it from the others.
  std::string variant;  ///< What it chose for itself.
  Timing timing;        ///< Its estimate has an interval.
  Rank rank;
  bool plain = false;                ///< It is the plain write or read.
  std::optional<Comparison> gain{};  ///< The plain one's time over this one's.
  Parameters parameters{};
  std::optional<WholeJob> job{};

  [[nodiscard]] bool p99Sound() const { return timing.samples >= samplesForP99; }
};

/// How a route stands against the frame budget.
enum class Pace : std::uint8_t { keepsUp, overrunsAtP99, tooCloseToTell, behind };
constexpr auto namesOf(Pace) {
  return names("keeps-up", "overruns-at-p99", "too-close-to-tell", "behind");
}

Pace paceOf(const Ranked& route, Millis budget);

struct Answer {
  Question question;
  DeviceInfo device;
  std::uint32_t cores = 0;       ///< Of the host.
  std::vector<Ranked> routes{};  ///< The first is the advised one.
  std::vector<LeftOut> leftOut{};
  bool stopped = false;         ///< By the user.
  std::string kernelVerdict{};  ///< What came of tuning the user's kernel.

  /// Whether there is advice, and no route failed or went unmeasured.
  [[nodiscard]] bool allGood() const;
};

Answer answerFrom(const Question& question, const Candidates& candidates,
                  std::span<const Run> passes, bool stopped);

}  // namespace clferry::advice
