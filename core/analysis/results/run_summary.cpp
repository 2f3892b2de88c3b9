// What holds for a whole run, in words.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/analysis/results/result_text.hpp"
#include "core/base/wording.hpp"

namespace clferry {
namespace {

std::string_view describe(Path path) {
  return names("to the device", "to the host", "on the device", "on the host", "there and back",
               "in a stream", "to a texture")
      .at(static_cast<std::size_t>(path));
}

/// "to the device, first use included"
std::string kindOfCopy(const Result& copy) {
  return fmt::format("{}{}", describe(copy.spec.benchmark.path),
                     copy.phases.contains(Phase::firstUse) ? ", first use included" : "");
}

}  // namespace

std::string describeShare(const Reading& reading, const Results& results) {
  const Limit& limit = reading.limit.value();
  const Result& copy = results.cases[limit.caseIndex];
  return fmt::format("{} of the {} of {}, the best copy {}", formatPercent(limit.share),
                     formatRate(limit.rate), inQuotes(copy.label), kindOfCopy(copy));
}

std::string_view whyOverLimit(const Result& result) {
  if (!result.wall || !result.wall->limit || result.wall->limit->share < 1.005) return {};
  return result.spec.benchmark.mayShareMemory ? "the driver need not copy the whole frame"
                                              : "no plain copy in this run was as fast";
}

std::vector<std::string> footnotesOf(const Results& results) {
  std::map<std::pair<Path, std::size_t>, Rate> best;
  std::vector<Shape> shapes;
  std::size_t cached = 0;
  for (const Result& result : results.cases) {
    if (!result.wall) continue;
    if (std::ranges::count(shapes, result.spec.settings.shape) == 0) {
      shapes.push_back(result.spec.settings.shape);
      cached += result.mayFitCache ? 1 : 0;
    }
    if (const auto& limit = result.wall->limit)
      best[{result.spec.benchmark.path, limit->caseIndex}] = limit->rate;
  }
  std::vector<std::string> limits;
  limits.reserve(best.size());
  for (const auto& [place, rate] : best) {
    const Result& copy = results.cases[place.second];
    limits.push_back(
        fmt::format("{} {} ({})", formatRate(rate), kindOfCopy(copy), inQuotes(copy.label)));
  }
  std::vector<std::string> notes;
  if (shapes.size() == 1 && !limits.empty()) {
    notes.push_back(fmt::format("The best copies: {}.", fmt::join(limits, "; ")));
  } else if (!limits.empty()) {
    notes.emplace_back("A row's best copy is the fastest that takes the same path at its size.");
  }
  if (cached > 0) {
    notes.emplace_back(shapes.size() == 1 ? "This frame may fit a cache."
                                          : "Frames of up to 128 MiB may fit a cache.");
  }
  return notes;
}

std::string failuresOf(const Results& results) {
  const auto first = std::ranges::find_if(results.cases, &Result::failed);
  if (first == results.cases.end()) return {};
  const auto count = std::ranges::count_if(results.cases, &Result::failed);
  const std::string label = inQuotes(first->label);
  const std::string how = noteOf(*first);
  return count == 1 ? fmt::format("{} failed, with {}", label, how)
                    : fmt::format("{} cases failed, first {}, with {}", count, label, how);
}

std::string statusOf(const Run& run) {
  if (run.finished()) {
    std::size_t samples = 0;
    for (const Record& record : run.records()) samples += record.samples.size();
    return fmt::format("{} with {}", run.stopped() ? "Stopped" : "Finished",
                       countOf(samples, "sample"));
  }
  const Progress progress = run.progress();
  if (!progress.caseIndex) return "Building kernels";
  std::string label = run.plan().cases[*progress.caseIndex].benchmark.shownLabel();
  if (const auto& tuning = progress.tuning) {
    return fmt::format("{} · tuning, variant {} of {}", label, tuning->number, tuning->count);
  }
  if (!progress.timeLeft) return label;
  if (run.records()[*progress.caseIndex].untilRound > 0)
    return fmt::format("Deciding the last claims · about {} left", formatWait(*progress.timeLeft));
  return fmt::format("{} · about {} left", label, formatWait(*progress.timeLeft));
}

}  // namespace clferry
