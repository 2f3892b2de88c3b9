#pragma once

#include <functional>
#include <string>
#include <variant>

#include "core/base/frames/frame.hpp"
#include "core/run/samples.hpp"
#include "core/run/schedule.hpp"
#include "core/run/step_call.hpp"

namespace clferry {

enum class Outcome : std::uint8_t {
  ok,
  unsupported,
  wrongData,
  error,
  crashed,
  timedOut,
  cancelled
};
constexpr auto namesOf(Outcome) {
  return names("ok", "unsupported", "wrong-data", "error", "crashed", "timed-out", "cancelled");
}

inline constexpr std::string_view stoppedByUser = "the run was stopped";

// A run is a series of these events. The window, the terminal and the run file all consume them.

struct RunStarted {
  std::string version;  ///< Of clferry.
  std::string time;     ///< ISO 8601, UTC.
  MachineInfo machine;
  Plan plan;
};

struct RoundStarted {
  std::size_t caseIndex = 0;
};

/// The round's set-up is about to try one more variant of a tuned kernel.
struct VariantTried {
  std::size_t caseIndex = 0;
  std::size_t number = 0;  ///< From 1.
  std::size_t count = 0;
};

/// What a route chose for itself, by name, such as "up-threads".
using Parameters = std::map<std::string, std::uint64_t>;

/// The case's very first iteration.
struct ColdSample {
  std::size_t caseIndex = 0;
  Nanos wall{};
  std::string variant;  ///< What the case chose for itself: a kernel, a tuning, a renderer.
  std::vector<std::string> kernels{};  ///< The files of those that its set-up made ready.
  Parameters parameters{};
  std::optional<Bytes> bytes{};  ///< Of a step, where its workload counts them.
};

/// More samples of the round in progress. The case has passed the check on the pattern.
struct WarmSamples {
  std::size_t caseIndex = 0;
  Samples samples;
  std::vector<Nanos> latencies{};  ///< Of each frame of a stream, by the wall clock.
};

/// The median time of a plain copy of the frame on the host, straight after a round.
struct Control {
  Nanos oneCore{};
  Nanos allCores{};
};

struct RoundFinished {
  std::size_t caseIndex = 0;
  Nanos spent{};
  Nanos handover{};     ///< One step whose first use reads nothing: the cost of moving the frame.
  Nanos residentUse{};  ///< The first use done again, with the data in place. Zero if none.
  std::string clockProblem;               ///< Why event stamps were dropped.
  std::vector<QueuedCommand> timeline{};  ///< Of a stream's last sample.
  std::optional<double> cores{};  ///< The process's CPU time over wall time, while it took steps.
  std::optional<double> error{};  ///< The largest in a calculated result, in the pixels' own units.
  std::optional<Control> control{};
  std::uint64_t notCompared = 0;  ///< Pixels of the result that a NaN or an infinity had reached.
  std::vector<StepCall> calls{};  ///< Of one untimed step, in the case's first round.
};

/// A case that had finished well goes on for this many rounds, to decide a lesson's claim.
struct MoreRounds {
  std::size_t caseIndex = 0;
  std::size_t rounds = 0;
};

struct CaseFinished {
  std::size_t caseIndex = 0;
  Outcome outcome = Outcome::ok;
  std::string reason;  ///< For every outcome but `ok`.
  std::optional<StopRule> stopRule{};
  bool againstBaseline = false;  ///< Its data is wrong only if the baseline's is right.
};

/// How a case ends when its run is stopped. One that was in its further rounds had ended well
/// before.
inline CaseFinished endByStop(std::size_t caseIndex, std::size_t untilRound,
                              std::string_view reason) {
  if (untilRound > 0) return {caseIndex, Outcome::ok, {}, StopRule::moreRounds};
  return {caseIndex, Outcome::cancelled, std::string(reason)};
}

enum class PictureKind : std::uint8_t { frame, transpose, difference, result };
constexpr auto namesOf(PictureKind) { return names("frame", "transpose", "difference", "result"); }

/// The frame, its transpose as read back from the device, how a case's result was wrong, or the
/// result that a case calculated.
struct Picture {
  PictureKind kind = PictureKind::frame;
  std::optional<std::size_t> caseIndex;  ///< Of a difference or a result.
  Shape shape;
  std::string checksum;
  std::string fault;  ///< The first wrong pixel of a transpose. Empty if it is exact.
  Frame preview;      ///< Empty where the user keeps the frame private, as is the checksum.
  Frame pixels;       ///< Not kept in a run file.
  std::optional<bool> turned{};  ///< Whether the frame's columns are the rows of a case's picture.
};

/// A problem that belongs to no case.
struct Notice {
  std::string text;
};

/// A sign of life from work that yields no samples. Not kept in a run file.
struct Heartbeat {
  /// The variant of a tuned kernel that is to blame if the worker ends before its next event.
  std::string trying{};
};

struct RunFinished {
  bool stopped = false;  ///< It ended before its plan did.
};

using Event =
    std::variant<RunStarted, RoundStarted, ColdSample, WarmSamples, RoundFinished, CaseFinished,
                 Picture, Notice, Heartbeat, RunFinished, VariantTried, MoreRounds>;
using EventSink = std::function<void(Event)>;

/// What a Runner is to do.
struct Assignment {
  Plan plan;
  std::vector<History> histories{};  ///< Of each case. Empty for a run that starts afresh.
  bool pictures = true;              ///< Whether to begin with the frame and its transpose.
  Frame image{};                     ///< The user's frame. Empty for the phantom.
  std::string tuningFolder{};        ///< Where tuned kernels' winners are kept. Empty for nowhere.
  std::vector<std::string> lostVariants{};  ///< Those that earlier workers ended while trying.
  user::Data data{};                        ///< Of the user's kernel.
};

}  // namespace clferry
