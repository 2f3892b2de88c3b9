#pragma once

#include <functional>

#include "core/report/document.hpp"
#include "core/trace/boosting/trial.hpp"
#include "core/trace/boosting/tuned_file.hpp"
#include "core/trace/traced_program.hpp"

class QIODevice;

namespace clferry::trace {

/// Traced, to save launches, to check the changes, and then in turns.
inline constexpr std::size_t mostRunsOfTuning = 3 + 2 * turnsOfEach;

/// What became of one kind of launch.
struct TunedLaunch {
  tuning::Subject subject;
  std::optional<tuning::Entry> entry{};  ///< The fastest right change, if it is clearly faster.
  std::optional<Comparison> gain{};      ///< Of that against the launch as written, replayed.
  std::size_t checked = 0;               ///< Launches of a whole run that gave the same bits.
  std::string whyUnchanged{};            ///< Empty if the entry is kept.
};

struct ProgramTuning {
  std::vector<TunedLaunch> launches;
  std::optional<Trial> trial;  ///< Of the entries, with the other fixes on in both ways.

  [[nodiscard]] TunedEntries kept() const;
};

struct TuningOrder {
  Launch launch;  ///< All but its file, its detail and its boost.
  QString worker;
  Nanos timeLimit{};  ///< Of the search, without the program's own runs.
  std::function<void(const std::string& step)> announce;
  std::function<bool()> interrupted;
};

/// Thrown where the program fails by itself, or launches no kernel.
class ProgramFailure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Nothing if it was interrupted. It runs an event loop meanwhile. Throws InputError and
/// ProgramFailure.
std::optional<ProgramTuning> tuneProgram(const TuningOrder& order);

report::Document documentOf(const ProgramTuning& result);
void writeJson(QIODevice& out, const ProgramTuning& result);

}  // namespace clferry::trace
