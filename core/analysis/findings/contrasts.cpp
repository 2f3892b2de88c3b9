#include "core/analysis/findings/contrasts.hpp"

#include <fmt/format.h>

#include "core/analysis/results/result_table.hpp"
#include "core/analysis/results/result_text.hpp"
#include "core/base/wording.hpp"

namespace clferry {

double Contrast::factor() const { return std::max(time.ratio, 1 / time.ratio); }

std::string Contrast::figures() const {
  return fmt::format("{} against {} at {}", medianCell(*subject).text, medianCell(*baseline).text,
                     describe(subject->spec.settings.shape));
}

std::string Contrast::pair() const {
  const Settings& settings = subject->spec.settings;
  const auto object = settings[setting::object];
  return fmt::format("{} takes {} against {} for {}, at {}{}{}", inQuotes(subject->label),
                     medianCell(*subject).text, medianCell(*baseline).text,
                     inQuotes(baseline->label), describe(settings.shape),
                     object ? fmt::format(", {} objects", name(*object)) : "",
                     describeChanged(settings));
}

Comparables comparablesOf(const Results& results) {
  Comparables cases;
  for (const Result& result : results.cases) {
    if (result.hasInterval()) cases[result.spec.id()] = &result;
  }
  return cases;
}

std::vector<Contrast> contrastsIn(const Comparables& cases,
                                  const std::function<bool(Case&)>& toBaseline) {
  std::vector<Contrast> found;
  for (const auto& [id, subject] : cases) {
    Case other = subject->spec;
    const auto baseline = toBaseline(other) ? cases.find(other.id()) : cases.end();
    if (baseline == cases.end()) continue;
    found.push_back({subject, baseline->second,
                     compare(subject->wall->timing.estimate,
                             baseline->second->wall->timing.estimate, searchMargin)});
  }
  std::ranges::sort(found, {}, [](const Contrast& each) { return each.subject->caseIndex; });
  return found;
}

const Contrast* largestOf(std::span<const Contrast> contrasts) {
  const Contrast* largest = nullptr;
  for (const Contrast& each : contrasts) {
    if (each.time.verdict != Verdict::faster && each.time.verdict != Verdict::slower) continue;
    if (largest == nullptr || each.factor() > largest->factor()) largest = &each;
  }
  return largest;
}

}  // namespace clferry
