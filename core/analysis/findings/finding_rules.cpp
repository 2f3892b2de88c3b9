#include "core/analysis/findings/finding_rules.hpp"

#include <fmt/format.h>

#include "core/analysis/findings/causes.hpp"
#include "core/analysis/results/result_text.hpp"
#include "core/base/wording.hpp"

namespace clferry {
namespace {

constexpr std::size_t mostFindings = 6;

std::optional<Finding> failureFinding(const Results& results) {
  Finding finding{failuresOf(results) + ".",
                  {},
                  "Not every route worked",
                  {},
                  "Choose its row for the details, and run 'clferry doctor' to check the driver."};
  for (const Result& result : results.cases) {
    if (result.failed()) finding.cases.push_back(result.caseIndex);
  }
  return finding.cases.empty() ? std::nullopt : std::optional(finding);
}

/// A group whose first two look apart, but whose intervals are too wide to say so.
std::optional<Finding> noiseFinding(const Results& results) {
  for (const Group& group : results.groups) {
    if (group.cases.size() < 2 || !results.cases[group.cases[0]].rank ||
        !results.cases[group.cases[1]].rank)
      continue;
    const Result& first = results.cases[group.cases[0]];
    const Result& second = results.cases[group.cases[1]];
    const Comparison found = compare(second.wall->timing.estimate, first.wall->timing.estimate);
    if (found.verdict != Verdict::inconclusive || found.interval.value().high / found.ratio < 1.25)
      continue;
    return Finding{
        fmt::format("The machine was too noisy to tell {} from {}: the ratio of their times could "
                    "be anything from {} to {}. Close other programs, or ask for more "
                    "iterations.",
                    inQuotes(first.label), inQuotes(second.label),
                    formatNumber(found.interval->low), formatNumber(found.interval->high)),
        {first.caseIndex, second.caseIndex},
        "Too noisy to tell"};
  }
  return std::nullopt;
}

}  // namespace

std::vector<Finding> rankedFindings(const Results& results, const DeviceInfo& device) {
  std::vector<Finding> findings;
  for (const auto& warning : {failureFinding(results), noiseFinding(results)}) {
    if (warning) findings.push_back(*warning);
  }
  std::ranges::move(causesIn(results, device), std::back_inserter(findings));
  findings.resize(std::min(findings.size(), mostFindings));
  return findings;
}

}  // namespace clferry
