#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "core/run/events.hpp"

namespace clferry {

/// All that has been measured of one case.
struct Record {
  std::optional<ColdSample> cold;
  Samples samples;
  std::vector<std::size_t> roundSizes;  ///< The last round may be unfinished.
  std::vector<RoundSummary> rounds;     ///< The finished ones.
  std::vector<Control> controls;        ///< One for each finished round, unless the file is old.
  std::vector<Nanos> handovers;
  std::vector<Nanos> residentUses;
  std::vector<Millis> cpuTimes;  ///< Of a step, in each round that recorded it.
  std::vector<double> cores;
  std::optional<double> error;
  std::uint64_t notCompared = 0;
  std::vector<Nanos> latencies;
  std::vector<QueuedCommand> timeline;
  std::vector<StepCall> calls;  ///< None in an old file.
  std::string clockProblem;
  std::size_t untilRound = 0;  ///< As in History.
  /// Its further rounds, by their turns. Cases that went on together have the same turns.
  std::map<std::size_t, std::size_t> roundOfTurn;
  std::optional<CaseFinished> end;

  /// The last rounds that had no say in when it stopped, where the others had.
  [[nodiscard]] std::size_t checkRounds() const {
    return end && end->stopRule == StopRule::tight ? roundsAfterTight : 0;
  }
};

struct Progress {
  std::optional<std::size_t> caseIndex;  ///< The case that is being measured.
  double fraction = 0;
  std::optional<Millis> timeLeft;  ///< Unknown until every case has had a round.
  std::optional<VariantTried> tuning{};
};

/// The state that a run's events add up to, whether they come from a worker or from a file.
class Run {
 public:
  explicit Run(RunStarted start);

  /// Throws std::invalid_argument for an event that cannot follow the earlier ones.
  void apply(const Event& event);

  /// The events that end a run early: each unfinished case is cancelled for this reason.
  [[nodiscard]] std::vector<Event> cancellation(const std::string& reason) const;

  [[nodiscard]] const RunStarted& start() const { return start_; }
  [[nodiscard]] const Plan& plan() const { return start_.plan; }
  [[nodiscard]] std::span<const Record> records() const { return records_; }
  /// Gives the events again, as they came.
  void replay(const EventSink& sink) const;
  [[nodiscard]] std::vector<Event> events() const;
  /// What went wrong outside any case.
  [[nodiscard]] std::span<const std::string> problems() const { return problems_; }
  [[nodiscard]] bool finished() const { return end_.has_value(); }
  [[nodiscard]] bool stopped() const { return end_ && end_->stopped; }
  /// The case whose round has started and not ended.
  [[nodiscard]] std::optional<std::size_t> caseInRound() const { return inRound_; }

  [[nodiscard]] const Picture* picture(PictureKind kind,
                                       std::optional<std::size_t> caseIndex = {}) const;
  [[nodiscard]] std::vector<History> histories() const;
  [[nodiscard]] Progress progress() const;

 private:
  /// Stands in the log for WarmSamples, whose times are in the case's record.
  struct Batch {
    std::size_t caseIndex = 0;
    std::size_t firstSample = 0;
    std::size_t samples = 0;
    std::size_t firstLatency = 0;
    std::size_t latencies = 0;
  };

  Record& unfinished(std::size_t caseIndex);
  Record& inRound(std::size_t caseIndex);
  void addSamples(const WarmSamples& warm);
  void reopen(const MoreRounds& more);
  void finishRound(const RoundFinished& round);

  RunStarted start_;
  std::vector<std::variant<Event, Batch>> log_;
  std::vector<Record> records_;
  std::vector<Picture> pictures_;
  std::vector<std::string> problems_;
  Interval<std::size_t> turns_;  ///< Of the latest further rounds; the high end is not among them.
  std::optional<std::size_t> inRound_;
  std::optional<std::size_t> latestCase_;
  std::optional<VariantTried> tuning_;
  std::optional<RunFinished> end_;
};

/// "2000×2000 f32 phantom", without the shape if the plan has several.
std::string describeFrame(const Plan& plan);

/// "NVIDIA H100 · 2000×2000 f32 · 10,000 iterations": what a chart needs to stand alone.
std::string describe(const Run& run);

}  // namespace clferry
