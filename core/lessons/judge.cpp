#include "core/lessons/judge.hpp"

#include <fmt/format.h>

#include "core/analysis/results/result_text.hpp"
#include "core/base/wording.hpp"
#include "core/lessons/term_time.hpp"

namespace clferry {
namespace {

/// Thrown for a test whose figures this run cannot give.
struct NotTestable : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Tested {
  Ruling ruling = Ruling::inconclusive;
  std::string evidence;
  bool borderline = false;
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
                                          return each.settings[setting::context] ==
                                                 ContextScope::platform;
                                        }),
                    "the platform has only one device");
    case Need::cuda: break;
  }
  return device.cuda ? std::nullopt : std::optional(std::string(withoutCuda));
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
  Bench(const Run& run, const Results& results, const CaseIndices& cases, double margin,
        double doubt)
      : run_(&run), results_(&results), cases_(&cases), margin_(margin), doubt_(doubt) {}

  Tested operator()(const OutcomeTest& test) const {
    const Result& result = resultNamed(test.caseName);
    const Outcome outcome = result.outcome.value_or(Outcome::cancelled);
    const std::string evidence = describeOutcome(result);
    if (outcome == test.outcome) return {Ruling::holds, evidence};
    // Only these two are statements about the device. Any other is an accident, unless the kernel
    // is the student's.
    const bool telling = (result.spec.configuration && result.failed()) || outcome == Outcome::ok ||
                         (outcome == Outcome::unsupported && test.outcome == Outcome::ok);
    return {telling ? Ruling::doesNotHold : Ruling::notTestable, evidence};
  }

  Tested operator()(const TimeTest& test) const {
    const std::pair whole{estimateFor(test.left), estimateFor(test.right)};
    const Record& ofLeft = recordOf(test.left);
    const Record& ofRight = recordOf(test.right);
    const auto inTurns = timesInTurns(test.left, ofLeft, test.right, ofRight);
    const auto times =
        inTurns ? *inTurns
                : timesBeforeParting(test.left, ofLeft, test.right, ofRight).value_or(whole);
    const Estimate left = times.first.doubted(doubt_);
    const Estimate right = times.second.doubted(doubt_);
    // More CPU time is no slower step.
    const FactorWords words = test.left.time == decltype(Term::time)(Measure::cpu)
                                  ? FactorWords{"less", "more"}
                                  : FactorWords();
    const Comparison plain = compare(left, right);
    auto evidence =
        fmt::format("{} ({}) is {} than {} ({})", nameOf(test.left), formatTime(left.median),
                    formatFactor(plain.ratio, words), nameOf(test.right), formatTime(right.median));
    // The chart has the medians of all their rounds, which may be others.
    if (inTurns) evidence += ", in the rounds in which both ran";
    evidence += plain.interval ? "; 95% interval: " + formatFactors(*plain.interval, words)
                               : ", with too few rounds for an interval";
    const Estimate scaled{right.median * test.factor, right.uncertainty};
    const Ruling ruling = rulingOn(test.relation, compare(left, scaled, margin_), margin_);
    const bool borderline =
        ruling == Ruling::inconclusive && plain.interval &&
        plain.interval->high <= plain.ratio * (1 + std::min(0.05, 0.6 * margin_));
    if (borderline)
      evidence += fmt::format(", right at the claim's margin of {:g}%", margin_ * 100);
    return {ruling, evidence, borderline};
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
    std::vector<const Settings*> others;
    for (const auto& [caseName, index] : *cases_) {
      const Case& other = results_->cases.at(index).spec;
      if (other.benchmark.key == result.spec.benchmark.key) others.push_back(&other.settings);
    }
    return inQuotes(labelAmong(result, others));
  }

  [[nodiscard]] std::string nameOf(const Term& term) const {
    const std::string label = labelOf(resultNamed(term.caseName));
    if (const auto* phase = std::get_if<Phase>(&term.time))
      return fmt::format("the {} phase of {}", phase->name, label);
    constexpr auto phrases = names("{}", "{} by the device's clock", "the CPU time of {}",
                                   "the early mean of {}", "the late mean of {}");
    return fmt::format(
        fmt::runtime(phrases.at(static_cast<std::size_t>(std::get<Measure>(term.time)))), label);
  }

  [[nodiscard]] std::string describeOutcome(const Result& result) const {
    if (!result.outcome) return labelOf(result) + " has not finished";
    if (result.outcome == Outcome::ok) return labelOf(result) + " ran, and every pixel was right";
    return fmt::format("{} is {}: {}", labelOf(result), name(*result.outcome), result.reason);
  }

  [[nodiscard]] const Record& recordOf(const Term& term) const {
    return run_->records()[resultNamed(term.caseName).caseIndex];
  }

  [[nodiscard]] Estimate estimateFor(const Term& term) const {
    const Result& result = resultNamed(term.caseName);
    if (!result.wall) throw NotTestable(describeOutcome(result));
    const auto estimate = timeOf(term, result, recordOf(term));
    if (!estimate) throw NotTestable("this run does not have " + nameOf(term));
    return *estimate;
  }

  const Run* run_;
  const Results* results_;
  const CaseIndices* cases_;
  double margin_;
  double doubt_;
};

}  // namespace

Judgement judge(const Claim& claim, const Run& run, const Results& results,
                const CaseIndices& cases, double doubt) {
  for (const Need need : claim.needs) {
    if (const auto reason = whyUnmet(need, run.plan())) return {Ruling::notTestable, {*reason}};
  }
  if (claim.tests.empty()) return {Ruling::notTestable, {"the lesson gives no test for it"}};
  std::vector<Tested> tested;
  for (const ClaimTest& test : claim.tests) {
    try {
      tested.push_back(std::visit(Bench(run, results, cases, claim.margin, doubt), test));
    } catch (const NotTestable& lack) {
      tested.push_back({Ruling::notTestable, lack.what()});
    }
  }
  Judgement judgement{Ruling::holds, {}};
  for (const Tested& each : tested) judgement.ruling = std::max(judgement.ruling, each.ruling);
  judgement.borderline = judgement.ruling == Ruling::inconclusive &&
                         std::ranges::all_of(tested, [](const Tested& each) {
                           return each.borderline || each.ruling != Ruling::inconclusive;
                         });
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
