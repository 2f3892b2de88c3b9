#include <algorithm>

#include <fmt/format.h>

#include "core/base/wording.hpp"
#include "core/trace/report.hpp"

namespace clferry::trace {
namespace {

std::string withMargin(const Estimate& estimate) {
  const auto margin = estimate.margin();
  return formatTime(estimate.median) + (margin ? " (" + formatMargin(*margin) + ")" : "");
}

std::string conclusionOf(const Trial& trial) {
  if (trial.stagedCalls == 0) return "So any difference is chance.";
  const Comparison staged = compare(trial.staged, trial.plain);
  switch (staged.verdict) {
    case Verdict::faster:
      return fmt::format("Staged, it is {}; 'clferry boost' runs it so.", timesAs(staged.ratio));
    case Verdict::slower: return fmt::format("Staged, it is {}.", timesAs(staged.ratio));
    case Verdict::same: return "Staging makes no difference that matters.";
    case Verdict::inconclusive: break;
  }
  return "The runs vary too much to say which is faster.";
}

}  // namespace

std::string describeStaging(std::uint64_t calls, Bytes bytes) {
  if (calls > 0) {
    return fmt::format("staged {}, with {} in all", countOf(calls, "call"), formatBytes(bytes));
  }
  return "staged 0 calls: only large blocking transfers between ordinary memory and a device with "
         "memory of its own gain by it";
}

std::optional<Trial> trialOf(std::span<const Turn> turns) {
  std::vector<Millis> plain;
  std::vector<Millis> staged;
  for (const Turn& turn : turns) {
    (turn.staged ? staged : plain).emplace_back(std::max(turn.wall, Nanos(1)));
  }
  if (plain.empty() || staged.empty()) return std::nullopt;
  const Turn most = std::ranges::max(turns, {}, &Turn::stagedCalls);
  Trial trial{trimmedMeanOf(plain), trimmedMeanOf(staged), turns.size(), most.stagedCalls,
              most.stagedBytes};
  const bool endedAlike =
      std::ranges::count(turns, most.status, &Turn::status) == std::ssize(turns);
  trial.text = fmt::format(
      "In {} taken in turns, the program took {} as it is and {} with staging. Each time clferry "
      "{}. {}",
      countOf(turns.size(), "run"), withMargin(trial.plain), withMargin(trial.staged),
      describeStaging(trial.stagedCalls, trial.stagedBytes),
      endedAlike ? conclusionOf(trial)
                 : "The runs ended with different exit statuses, so their times prove nothing.");
  return trial;
}

}  // namespace clferry::trace
