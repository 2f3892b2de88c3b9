// Every figure of one case, in words.

#include <fmt/format.h>

#include "core/analysis/results/result_text.hpp"
#include "core/base/wording.hpp"

namespace clferry {
namespace {

std::string clockOf(const Reading& reading, const Results& results) {
  const Estimate& estimate = reading.timing.estimate;
  std::string text = formatTime(estimate.median);
  if (const auto interval = estimate.interval()) {
    text += fmt::format(" (95%: {} to {})", formatTime(interval->low), formatTime(interval->high));
  }
  text += ", " + (reading.rate ? formatRate(*reading.rate) : "zero copy");
  return reading.limit ? text + ", " + describeShare(reading, results) : text;
}

void addFigures(std::vector<Detail>& details, const Result& result, const Reading& wall,
                const Results& results) {
  const Timing& timing = wall.timing;
  details.push_back({"Wall clock", clockOf(wall, results)});
  if (const auto why = whyOverLimit(result); !why.empty())
    details.push_back({"Over its limit", fmt::format("because {}", why)});
  details.push_back({"Device time", result.device ? clockOf(*result.device, results)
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
        {"Error", fmt::format("at most {:.2g} from the {}, in pixel values", *result.error,
                              result.spec.configuration ? "expected result"
                                                        : "double-precision reference")});
  }
  if (result.cold)
    details.push_back({"First time", formatTime(*result.cold) + ", before anything was warm"});
  if (result.residentUse) {
    details.push_back({"Reading", formatTime(*result.residentUse) +
                                      " to read every pixel once the frame is in place"});
  }
  details.push_back(
      {"Samples", fmt::format("{} in {}{}{}", formatCount(timing.samples),
                              countOf(result.rounds, "round"), result.stopRule ? ", until " : "",
                              result.stopRule ? describe(*result.stopRule) : "")});
  details.push_back({"Bytes", formatCount(result.bytes) +
                                  (result.mayFitCache ? "; the frame may fit a cache" : "")});
}

}  // namespace

std::vector<Detail> detailsOf(const Result& result, const Results& results) {
  std::vector<Detail> details{{"Step", result.spec.benchmark.sentence}, {"Case", result.spec.id()}};
  if (!result.variant.empty()) details.push_back({"Uses", result.variant});
  if (result.outcome == Outcome::ok) {
    details.push_back({"Outcome", result.notCompared == 0 ? "ok: every pixel was verified"
                                                          : "ok: the finite pixels were verified"});
  } else if (result.outcome) {
    details.push_back({"Outcome", noteOf(result)});
  }
  if (result.notCompared > 0) {
    details.push_back({"Not compared", countOf(result.notCompared, "pixel") +
                                           ", which a NaN or an infinity of the frame reached"});
  }
  if (result.wall) addFigures(details, result, *result.wall, results);
  return details;
}

}  // namespace clferry
