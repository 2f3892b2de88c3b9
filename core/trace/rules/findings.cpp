#include <algorithm>
#include <array>
#include <tuple>

#include <fmt/format.h>

#include "core/base/wording.hpp"
#include "core/trace/remedies/remedies.hpp"
#include "core/trace/rules/rules.hpp"

namespace clferry::trace {
namespace {

struct Rule {
  std::string_view name;
  std::optional<Proposal> (*apply)(Evidence&);
  /// It is left out where these rules' findings, which say more, have most of its time.
  std::array<std::string_view, 7> yieldsTo{};
  std::optional<Fix> fix{};
};

constexpr std::array allRules{
    Rule{"pageable-transfer", pageableTransfer, {}, Fix::staged},
    Rule{"copy-on-shared-memory", copyOnSharedMemory},
    Rule{"copy-on-shared-memory", lostZeroCopy},
    Rule{"allocation-in-loop", allocationInLoop, {"set-up-in-loop"}, Fix::pool},
    Rule{"small-transfers", smallTransfers},
    Rule{"build-in-loop", buildInLoop, {"set-up-in-loop"}, Fix::builds},
    Rule{"repeated-upload", repeatedUpload},
    Rule{"bounce", bounce},
    Rule{"no-overlap", noOverlap},
    Rule{"poor-work-group", poorWorkGroup, {}, Fix::tuned},
    Rule{"wait-each-launch", waitEachLaunch},
    Rule{"baked-constant", bakedConstant},
    Rule{"kernel-per-launch", kernelPerLaunch},
    Rule{"tiny-launches", tinyLaunches, {"kernel-per-launch"}},
    Rule{"set-up-in-loop", setUpInLoop},
    Rule{"host-fallback", hostFallback},
    Rule{"elementwise-chain", elementwiseChain, {}, Fix::tuned},
    Rule{"cold-pages", coldPages, {}, Fix::staged},
    Rule{"host-bound",
         hostBound,
         {"build-in-loop", "baked-constant", "kernel-per-launch", "set-up-in-loop",
          "wait-each-launch", "tiny-launches", "host-fallback"}},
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
  finding.line = trace.originOf(trace.calls[most.call]).line;
  finding.site = text;
  if (sites.size() > 1 && !text.empty()) {
    finding.site += ", and " + countOf(sites.size() - 1, "other place");
  }
}

/// What a rule has found.
struct Candidate {
  const Rule* rule;
  Proposal proposal;
  Finding finding{};
  Millis size{};                        ///< Its saving, or else the time that it bears on.
  std::optional<Millis> inIteration{};  ///< The same of a typical iteration, if it is in the loop.
};

std::optional<Millis> savingOf(const Proposal& proposal, const Activity& activity) {
  if (!proposal.saving || proposal.ofHostTime) return proposal.saving;
  // No change to its calls can save more than the program spent in them.
  const Millis most = activity.wall() - activity.during(Part::host).length() -
                      activity.during(Part::waiting).length();
  return std::min(*proposal.saving, most);
}

std::optional<Millis> shareOfIteration(Millis size, const Spans& time, const Loop& loop) {
  if (time.length() == Nanos()) return std::nullopt;
  const double filled = Millis(time.within(loop.typical).length()) / loop.typical.length();
  const Millis each = loop.iteration * std::min(filled * (size / time.length()), 1.0);
  const bool mostlyElsewhere = each * static_cast<double>(loop.iterations) < size / 4;
  return mostlyElsewhere ? std::nullopt : std::optional(each);
}

std::string titleOf(const Candidate& found, const Evidence& evidence) {
  const Finding& finding = found.finding;
  const std::string_view verb = !finding.saving      ? "may shorten"
                                : finding.upperBound ? "saves at most"
                                                     : "saves about";
  if (!found.inIteration) {
    return fmt::format("{} {} {} of {}", found.proposal.change, verb, formatTime(found.size),
                       formatTime(evidence.activity.wall()));
  }
  return fmt::format("{} {} {} of each {}'s {}", found.proposal.change, verb,
                     formatTime(*found.inIteration), evidence.loop->noun(),
                     formatTime(evidence.loop->iteration));
}

Candidate candidateOf(const Rule& rule, Proposal made, const Evidence& evidence) {
  Candidate found{&rule, std::move(made)};
  const Proposal& proposal = found.proposal;
  Finding& finding = found.finding;
  finding.rule = rule.name;
  // A trace shows nothing of what other threads and processes do between their calls.
  const bool besideOthers = std::ranges::any_of(proposal.calls, [&](std::size_t place) {
    const Call& call = evidence.trace.calls[place];
    return call.onSecondaryThread ||
           call.process != evidence.trace.calls[proposal.calls.front()].process;
  });
  finding.saving = savingOf(proposal, evidence.activity);
  // Only samples tell a binding's work between two calls from the script's own.
  const bool unsampled =
      proposal.ofHostTime && evidence.trace.looks.empty() &&
      evidence.trace.originOf(evidence.trace.calls[proposal.calls.front()]).inPython;
  finding.upperBound = finding.saving && (proposal.upperBound || besideOthers || unsampled);
  finding.cause = proposal.cause;
  if (besideOthers && finding.saving)
    finding.cause += " Other threads ran meanwhile, and may be what sets the pace.";
  pointAt(finding, proposal.calls, evidence.index);
  if (rule.fix && couldGain(*rule.fix, evidence.trace)) finding.fix = rule.fix;
  addRemedy(finding, proposal, evidence.trace.originOf(evidence.trace.calls[finding.call]));
  if (proposal.line) {
    finding.line = *proposal.line;
    finding.site = proposal.line->text();
  }
  found.size = finding.saving.value_or(proposal.time.length());
  if (evidence.loop)
    found.inIteration = shareOfIteration(found.size, proposal.time, *evidence.loop);
  if (finding.saving) finding.savingInIteration = found.inIteration;
  finding.title = titleOf(found, evidence);
  return found;
}

/// What lies outside the loop is judged against the whole run.
bool counts(const Candidate& found, const Evidence& evidence) {
  return matters(evidence, found.size) &&
         (found.inIteration || found.size >= evidence.activity.wall() / 20);
}

bool yields(const Candidate& found, std::span<const Candidate> all) {
  Spans theirs;
  for (const Candidate& other : all) {
    if (std::ranges::count(found.rule->yieldsTo, other.rule->name) > 0)
      theirs = theirs.with(other.proposal.time);
  }
  return found.proposal.time.within(theirs).length() > found.proposal.time.length() / 2;
}

Finding withSharedTime(const Candidate& found, std::span<const Candidate> all) {
  Finding finding = found.finding;
  std::vector<std::string> changes;
  for (const Candidate& other : all) {
    if (&other == &found || !finding.saving || !other.finding.saving) continue;
    const Spans& time = found.proposal.time;
    const Spans& its = other.proposal.time;
    if (time.within(its).length() <= std::min(time.length(), its.length()) / 10) continue;
    finding.sharesTimeWith.push_back(other.finding.rule);
    changes.push_back(inQuotes(other.proposal.change));
  }
  if (!changes.empty()) {
    finding.cause +=
        fmt::format(" Some of this is the same time as that of {}, so the savings do not add up.",
                    fmt::join(changes, " and "));
  }
  return finding;
}

}  // namespace

Findings findingsOf(Evidence& evidence) {
  constexpr Millis leastWorthNaming(0.5);
  std::vector<Candidate> large;
  std::vector<Candidate> small;
  for (const Rule& rule : allRules) {
    auto proposal = rule.apply(evidence);
    if (!proposal || proposal->calls.empty()) continue;
    Candidate found = candidateOf(rule, std::move(*proposal), evidence);
    if (found.size >= leastWorthNaming)
      (counts(found, evidence) ? large : small).push_back(std::move(found));
  }
  const std::vector<Candidate> all = large;
  for (auto* list : {&large, &small}) {
    std::erase_if(*list, [&](const Candidate& found) { return yields(found, all); });
    std::ranges::stable_sort(*list, std::greater{}, [](const Candidate& found) {
      return std::tuple(!found.finding.insideLibrary, found.finding.saving, found.size);
    });
  }
  Findings findings;
  for (const Candidate& found : large) findings.worthMaking.push_back(withSharedTime(found, large));
  for (Candidate& found : small) findings.tooSmall.push_back(std::move(found.finding));
  return findings;
}

}  // namespace clferry::trace
