#include "core/model/results/result_text.hpp"

#include <fmt/format.h>

namespace clferry {
namespace {

std::string describe(const StreamFigures& stream) {
  return fmt::format("{} frames/s; latency p50 {}, p99 {}", formatNumber(stream.framesPerSecond),
                     formatTime(stream.latencyP50), formatTime(stream.latencyP99));
}

std::string noteOf(const Result& result) {
  if (result.outcome && result.outcome != Outcome::ok) {
    return fmt::format("{}: {}", name(*result.outcome), result.reason);
  }
  std::vector<std::string> notes;
  if (result.stream) notes.push_back(describe(*result.stream));
  const BenchmarkInfo& benchmark = result.spec.benchmark;
  if (!result.variant.empty() &&
      (benchmark.path == Path::toDisplay || benchmark.key.ends_with("/tuned"))) {
    notes.push_back(result.variant);
  }
  if (result.zeroCopy && result.handover)
    notes.push_back("latency " + formatTime(*result.handover));
  if (result.residentUse) notes.push_back("use alone " + formatTime(*result.residentUse));
  if (result.error) notes.push_back(fmt::format("error {:.2g}", *result.error));
  if (result.cpu && benchmark.family() == "copy" && result.spec.role == Role::chosen) {
    notes.push_back(fmt::format("{:.1f} cores", result.cpu->cores));
  }
  if (!result.clockProblem.empty()) notes.push_back(result.clockProblem);
  if (result.stopRule && result.stopRule != StopRule::count) {
    notes.emplace_back(name(*result.stopRule));
    std::ranges::replace(notes.back(), '-', ' ');
  }
  return fmt::format("{}", fmt::join(notes, "; "));
}

std::string figureOf(const Result& result, const Reading& wall, Column column) {
  const auto margin = wall.timing.estimate.margin();
  switch (column) {
    case Column::median: return formatTime(wall.timing.estimate.median);
    case Column::margin:
      if (!margin) return {};
      return *margin < 1 ? "±" + formatPercent(*margin) : "×÷" + formatNumber(1 + *margin);
    case Column::rate: return wall.rate ? formatRate(*wall.rate) : "zero copy";
    case Column::limit: return wall.limit ? formatPercent(wall.limit->share) : "";
    case Column::event:
      return result.device ? formatTime(result.device->timing.estimate.median) : "";
    case Column::samples: return formatCount(wall.timing.samples);
    default: return {};
  }
}

std::string clockOf(const Reading& reading, const Results& results) {
  const Estimate& estimate = reading.timing.estimate;
  std::string text = formatTime(estimate.median);
  if (const auto interval = estimate.interval()) {
    text += fmt::format(" (95%: {} to {})", formatTime(interval->low), formatTime(interval->high));
  }
  text += ", " + (reading.rate ? formatRate(*reading.rate) : "zero copy");
  if (const auto& limit = reading.limit) {
    text += fmt::format(", {} of the limit of {} set by “{}”", formatPercent(limit->share),
                        formatRate(limit->rate), results.cases[limit->caseIndex].label);
  }
  return text;
}

void addFigures(std::vector<Detail>& details, const Result& result, const Reading& wall,
                const Results& results) {
  const Timing& timing = wall.timing;
  details.push_back({"Wall clock", clockOf(wall, results)});
  details.push_back({"Event clock", result.device ? clockOf(*result.device, results)
                                                  : "no command's event covers this step's work"});
  if (!result.clockProblem.empty()) {
    details.back().value = (result.device ? details.back().value + "; " : "") + result.clockProblem;
  }
  details.push_back({"Spread", fmt::format("minimum {}, mean {}, p95 {}, p99 {}",
                                           formatTime(timing.minimum), formatTime(timing.mean),
                                           formatTime(timing.p95), formatTime(timing.p99))});
  if (result.stream) details.push_back({"Stream", describe(*result.stream)});
  if (result.cpu) {
    details.push_back(
        {"CPU time", fmt::format("{} a step, over all threads: {:.1f} cores were busy",
                                 formatTime(result.cpu->time.median), result.cpu->cores)});
  }
  if (result.error) {
    details.push_back(
        {"Error", fmt::format("at most {:.2g} from the double-precision reference, in pixel values",
                              *result.error)});
  }
  if (result.cold) details.push_back({"Cold", formatTime(*result.cold) + ", the first iteration"});
  if (result.residentUse) {
    details.push_back({"Use alone", formatTime(*result.residentUse) +
                                        " to read every pixel once the frame is in place"});
  }
  details.push_back(
      {"Samples", fmt::format("{} in {} round{}{}{}", formatCount(timing.samples), result.rounds,
                              result.rounds == 1 ? "" : "s", result.stopRule ? ", until " : "",
                              result.stopRule ? describe(*result.stopRule) : "")});
  details.push_back({"Bytes", formatCount(result.bytes) +
                                  (result.mayFitCache ? "; the frame may fit a cache" : "")});
}

std::string_view describe(Path path) {
  return names("to the device", "to the host", "on the device", "on the host", "there and back",
               "in a stream", "to a texture")
      .at(static_cast<std::size_t>(path));
}

}  // namespace

std::string_view explain(Column column) {
  return names(
             "The place by time among cases that do the same job; = marks a tie",
             "What was measured", "The median time of one step by the wall clock",
             "The 95% interval of the median, from how it varied between rounds",
             "The declared bytes over the median; a GB is 10⁹ bytes",
             "The rate as a share of the best copy on the same path in this run",
             "The median time of the step's commands by the device's event clock",
             "The number of warm samples",
             "The outcome unless it is ok, the time of using data in place, and why sampling ended")
      .at(static_cast<std::size_t>(column));
}

std::string cellText(const Result& result, Column column) {
  switch (column) {
    case Column::rank:
      if (!result.rank) return {};
      return fmt::format("{}{}", result.rank->tied ? "=" : "", result.rank->place);
    case Column::route: return result.label;
    case Column::note: return noteOf(result);
    default: return result.wall ? figureOf(result, *result.wall, column) : "";
  }
}

std::vector<Detail> detailsOf(const Result& result, const Results& results) {
  std::vector<Detail> details{{"Step", result.spec.benchmark.sentence}, {"Case", result.spec.id()}};
  if (!result.variant.empty()) details.push_back({"Uses", result.variant});
  if (result.outcome) {
    details.push_back({"Outcome", result.outcome == Outcome::ok ? "ok: every pixel was verified"
                                                                : noteOf(result)});
  }
  if (result.wall) addFigures(details, result, *result.wall, results);
  return details;
}

std::vector<std::string> footnotesOf(const Results& results) {
  std::map<Path, Rate> best;
  std::vector<Shape> shapes;
  std::size_t cached = 0;
  for (const Result& result : results.cases) {
    if (!result.wall) continue;
    if (std::ranges::count(shapes, result.spec.settings.shape) == 0) {
      shapes.push_back(result.spec.settings.shape);
      cached += result.mayFitCache ? 1 : 0;
    }
    if (const auto& limit = result.wall->limit) {
      double& rate = best[result.spec.benchmark.path].gbPerSecond;
      rate = std::max(rate, limit->rate.gbPerSecond);
    }
  }
  std::vector<std::string> limits;
  limits.reserve(best.size());
  for (const auto& [path, rate] : best)
    limits.push_back(formatRate(rate) + " " + std::string(describe(path)));
  std::vector<std::string> notes;
  if (shapes.size() == 1 && !limits.empty()) {
    notes.push_back(fmt::format("Best copies: {}.", fmt::join(limits, ", ")));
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
  return fmt::format("{} failed{}, with {}",
                     count == 1 ? "“" + first->label + "”" : fmt::format("{} cases", count),
                     count == 1 ? "" : ", first “" + first->label + "”", noteOf(*first));
}

std::string statusOf(const Run& run) {
  if (run.finished()) {
    std::size_t samples = 0;
    for (const Record& record : run.records()) samples += record.samples.size();
    return fmt::format("{} with {} samples", run.stopped() ? "Stopped" : "Finished",
                       formatCount(samples));
  }
  const Progress progress = run.progress();
  if (!progress.caseIndex) return "Building kernels";
  const std::string& label = run.plan().cases[*progress.caseIndex].benchmark.label;
  if (const auto& tuning = progress.tuning) {
    return fmt::format("{} · tuning, variant {} of {}", label, tuning->number, tuning->count);
  }
  if (!progress.timeLeft) return label;
  return fmt::format("{} · about {} left", label, formatWait(*progress.timeLeft));
}

}  // namespace clferry
