#include "core/model/lessons/judge.hpp"

#include <numeric>

#include <fmt/core.h>

namespace clferry {
namespace {

/// Thrown for a test whose figures this run cannot give.
struct NotTestable : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Tested {
  Ruling ruling = Ruling::inconclusive;
  std::string evidence;
};

std::optional<std::string> whyUnmet(Need need, const Plan& plan) {
  const DeviceInfo& device = plan.device;
  const auto unless = [](bool met, const char* reason) {
    return met ? std::nullopt : std::optional<std::string>(reason);
  };
  switch (need) {
    case Need::gpu: return unless(device.type == DeviceType::gpu, "it is about a GPU");
    case Need::cpu: return unless(device.type == DeviceType::cpu, "it is about a CPU device");
    case Need::severalCores: return unless(device.computeUnits > 1, "the device has one core");
    case Need::severalDevices:
      return unless(std::ranges::any_of(plan.cases,
                                        [](const Case& each) {
                                          return each.settings.context == ContextScope::platform;
                                        }),
                    "the platform has only one device");
    case Need::cuda: break;
  }
  return "it needs CUDA, and clferry runs only OpenCL";
}

/// The mean time of a step in one half of the rounds.
std::optional<Estimate> meanOfHalf(const Record& record, Measure half) {
  std::vector<Millis> means;
  std::span rest(record.samples.wall);
  for (const std::size_t size : record.roundSizes) {
    if (size == 0) continue;
    const auto round = rest.first(size);
    means.push_back(std::reduce(round.begin(), round.end(), Millis{}) / static_cast<double>(size));
    rest = rest.subspan(size);
  }
  const std::size_t count = means.size() / 2;
  if (count == 0) return std::nullopt;
  const auto own =
      half == Measure::early ? std::span(means).first(count) : std::span(means).last(count);
  return Estimate{std::reduce(own.begin(), own.end()) / static_cast<double>(count),
                  uncertaintyOf(own)};
}

std::optional<Estimate> timeOf(const Term& term, const Result& result, const Record& record) {
  if (const auto* phase = std::get_if<Phase>(&term.time)) {
    if (!record.samples.phases.contains(*phase)) return std::nullopt;
    const auto timing = timingOf(record.samples.phases.at(*phase), record.roundSizes);
    return timing ? std::optional(timing->estimate) : std::nullopt;
  }
  switch (const Measure measure = std::get<Measure>(term.time)) {
    case Measure::wall: return result.wall.value().timing.estimate;
    case Measure::event:
      return result.device ? std::optional(result.device->timing.estimate) : std::nullopt;
    case Measure::cpu: return result.cpu ? std::optional(result.cpu->time) : std::nullopt;
    default: return meanOfHalf(record, measure);
  }
}

Ruling rulingOn(Relation relation, const Comparison& found, double margin) {
  if (found.verdict != Verdict::inconclusive) {
    const std::array claimed{Verdict::faster, Verdict::same, Verdict::slower};
    return found.verdict == claimed.at(static_cast<std::size_t>(relation)) ? Ruling::holds
                                                                           : Ruling::doesNotHold;
  }
  // An interval may fail to say which is true, and still rule the claimed side out.
  const auto& interval = found.interval;
  const bool ruledOut =
      interval && ((relation == Relation::less && interval->low >= 1 / (1 + margin)) ||
                   (relation == Relation::greater && interval->high <= 1 + margin));
  return ruledOut ? Ruling::doesNotHold : Ruling::inconclusive;
}

class Bench {
 public:
  Bench(const Run& run, const Results& results, const CaseIndices& cases, double margin)
      : run_(&run), results_(&results), cases_(&cases), margin_(margin) {}

  Tested operator()(const OutcomeTest& test) const {
    const Result& result = resultNamed(test.caseName);
    const Outcome outcome = result.outcome.value_or(Outcome::cancelled);
    const std::string evidence = describeOutcome(result);
    if (outcome == test.outcome) return {Ruling::holds, evidence};
    // Only these two are statements about the device. Any other is an accident.
    const bool telling =
        outcome == Outcome::ok || (outcome == Outcome::unsupported && test.outcome == Outcome::ok);
    return {telling ? Ruling::doesNotHold : Ruling::notTestable, evidence};
  }

  Tested operator()(const TimeTest& test) const {
    const Estimate left = estimateFor(test.left);
    const Estimate right = estimateFor(test.right);
    const Comparison plain = compare(left, right);
    auto evidence =
        fmt::format("{} ({}) over {} ({}) is {}", nameOf(test.left), formatTime(left.median),
                    nameOf(test.right), formatTime(right.median), formatNumber(plain.ratio));
    evidence += plain.interval ? fmt::format("; 95%: {} to {}", formatNumber(plain.interval->low),
                                             formatNumber(plain.interval->high))
                               : ", with too few rounds for an interval";
    const Estimate scaled{right.median * test.factor, right.uncertainty};
    return {rulingOn(test.relation, compare(left, scaled, margin_), margin_), evidence};
  }

 private:
  [[nodiscard]] const Result& resultNamed(const std::string& caseName) const {
    const auto found = cases_->find(caseName);
    if (found == cases_->end())
      throw NotTestable(fmt::format("this run has no case '{}'", caseName));
    return results_->cases.at(found->second);
  }

  /// Its label, and what tells it from the lesson's other cases of that benchmark.
  [[nodiscard]] std::string labelOf(const Result& result) const {
    const Settings& own = result.spec.settings;
    std::string size;
    std::string object;
    std::string others;
    for (const auto& [caseName, index] : *cases_) {
      const Case& other = results_->cases.at(index).spec;
      if (other.benchmark.key != result.spec.benchmark.key) continue;
      if (other.settings.shape != own.shape) size = ", " + describe(own.shape.size);
      if (own.object && other.settings.object != own.object)
        object = fmt::format(", {}", name(*own.object));
      if (describeChanged(other.settings) != describeChanged(own)) others = describeChanged(own);
    }
    return "“" + result.label + size + object + others + "”";
  }

  [[nodiscard]] std::string nameOf(const Term& term) const {
    const std::string label = labelOf(resultNamed(term.caseName));
    if (const auto* phase = std::get_if<Phase>(&term.time))
      return fmt::format("the {} phase of {}", name(*phase), label);
    constexpr auto phrases = names("{}", "{} by the event clock", "the CPU time of {}",
                                   "the early mean of {}", "the late mean of {}");
    return fmt::format(
        fmt::runtime(phrases.at(static_cast<std::size_t>(std::get<Measure>(term.time)))), label);
  }

  [[nodiscard]] std::string describeOutcome(const Result& result) const {
    if (!result.outcome) return labelOf(result) + " has not finished";
    if (result.outcome == Outcome::ok) return labelOf(result) + " ran, and every pixel was right";
    return fmt::format("{} is {}: {}", labelOf(result), name(*result.outcome), result.reason);
  }

  [[nodiscard]] Estimate estimateFor(const Term& term) const {
    const Result& result = resultNamed(term.caseName);
    if (!result.wall) throw NotTestable(describeOutcome(result));
    const auto estimate = timeOf(term, result, run_->records()[result.caseIndex]);
    if (!estimate) throw NotTestable("this run does not have " + nameOf(term));
    return *estimate;
  }

  const Run* run_;
  const Results* results_;
  const CaseIndices* cases_;
  double margin_;
};

}  // namespace

Judgement judge(const Claim& claim, const Run& run, const Results& results,
                const CaseIndices& cases) {
  for (const Need need : claim.needs) {
    if (const auto reason = whyUnmet(need, run.plan())) return {Ruling::notTestable, {*reason}};
  }
  std::vector<Tested> tested;
  for (const ClaimTest& test : claim.tests) {
    try {
      tested.push_back(std::visit(Bench(run, results, cases, claim.margin), test));
    } catch (const NotTestable& lack) {
      tested.push_back({Ruling::notTestable, lack.what()});
    }
  }
  Judgement judgement{Ruling::holds, {}};
  for (const Tested& each : tested) judgement.ruling = std::max(judgement.ruling, each.ruling);
  // The tests that decided are the evidence. For a claim that holds, that is all of them.
  for (const Tested& each : tested) {
    if (each.ruling == judgement.ruling &&
        std::ranges::count(judgement.evidence, each.evidence) == 0) {
      judgement.evidence.push_back(each.evidence);
    }
  }
  return judgement;
}

}  // namespace clferry
