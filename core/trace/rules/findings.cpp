#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "core/base/wording.hpp"
#include "core/trace/rules/rules.hpp"

namespace clferry::trace {
namespace {

struct Rule {
  std::string_view name;
  std::optional<Proposal> (*apply)(Evidence&);
};

constexpr std::array allRules{
    Rule{"pageable-transfer", pageableTransfer},
    Rule{"copy-on-shared-memory", copyOnSharedMemory},
    Rule{"copy-on-shared-memory", lostZeroCopy},
    Rule{"allocation-in-loop", allocationInLoop},
    Rule{"small-transfers", smallTransfers},
    Rule{"build-in-loop", buildInLoop},
    Rule{"repeated-upload", repeatedUpload},
    Rule{"bounce", bounce},
    Rule{"no-overlap", noOverlap},
    Rule{"poor-work-group", poorWorkGroup},
};

/// Names the site with most of the calls' time, and its longest call.
void pointAt(Finding& finding, const Places& calls, const Index& index) {
  const Trace& trace = index.trace();
  struct AtSite {
    Millis time{};
    Millis longest{-1};
    std::size_t call = 0;
  };
  std::map<std::string_view, AtSite> sites;
  for (const std::size_t place : calls) {
    const Call& call = trace.calls[place];
    const Millis time = std::max(index.commandOf(place).length, call.end - call.start);
    AtSite& site = sites[trace.sites.at(call.site).text];
    site.time += time;
    if (time > site.longest) site = {site.time, time, place};
  }
  const auto& [text, most] =
      *std::ranges::max_element(sites, {}, [](const auto& entry) { return entry.second.time; });
  finding.call = most.call;
  finding.site = text;
  if (sites.size() > 1 && !text.empty()) {
    finding.site += ", and " + countOf(sites.size() - 1, "other place");
  }
}

Finding findingOf(std::string_view rule, const Proposal& proposal, const Evidence& evidence) {
  const Millis wall = evidence.activity.wall();
  Finding finding;
  finding.rule = rule;
  // A trace shows nothing of what other threads and processes do between their calls.
  const bool besideOthers = std::ranges::any_of(proposal.calls, [&](std::size_t place) {
    const Call& call = evidence.trace.calls[place];
    return call.onSecondaryThread ||
           call.process != evidence.trace.calls[proposal.calls.front()].process;
  });
  finding.upperBound = proposal.upperBound || (besideOthers && proposal.saving);
  finding.cause = proposal.cause;
  if (besideOthers) finding.cause += " Other threads ran meanwhile, and may be what sets the pace.";
  finding.mend = proposal.mend;
  pointAt(finding, proposal.calls, evidence.index);
  if (!proposal.saving) {
    finding.title = fmt::format("{} may shorten {} of {}", proposal.change,
                                formatTime(proposal.time.length()), formatTime(wall));
    return finding;
  }
  // No change to its calls can save more than the program spent in them.
  const Millis most = wall - evidence.activity.during(Part::host).length() -
                      evidence.activity.during(Part::waiting).length();
  finding.saving = std::min(*proposal.saving, most);
  finding.title =
      fmt::format("{} saves {} {} of {}", proposal.change, finding.upperBound ? "at most" : "about",
                  formatTime(*finding.saving), formatTime(wall));
  return finding;
}

}  // namespace

std::vector<Finding> findingsOf(Evidence& evidence) {
  std::vector<std::pair<Finding, Proposal>> found;
  for (const Rule& rule : allRules) {
    auto proposal = rule.apply(evidence);
    if (!proposal || proposal->calls.empty()) continue;
    Finding finding = findingOf(rule.name, *proposal, evidence);
    if (matters(evidence, finding.saving.value_or(proposal->time.length()))) {
      found.emplace_back(std::move(finding), std::move(*proposal));
    }
  }
  std::ranges::stable_sort(found, std::greater{},
                           [](const auto& each) { return each.first.saving; });

  std::vector<Finding> findings;
  for (auto& [finding, proposal] : found) {
    std::vector<std::string> sharing;
    for (const auto& [other, its] : found) {
      if (&its == &proposal || !proposal.saving || !its.saving) continue;
      const Nanos shorter = std::min(proposal.time.length(), its.time.length());
      if (proposal.time.within(its.time).length() > shorter / 10) {
        sharing.push_back(inQuotes(its.change));
      }
    }
    findings.push_back(std::move(finding));
    if (sharing.empty()) continue;
    findings.back().cause +=
        fmt::format(" Some of this is the same time as that of {}, so the savings do not add up.",
                    fmt::join(sharing, " and "));
  }
  return findings;
}

}  // namespace clferry::trace
