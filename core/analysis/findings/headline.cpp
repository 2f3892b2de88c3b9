#include "core/analysis/findings/headline.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/analysis/findings/findings.hpp"
#include "core/analysis/results/ranking.hpp"
#include "core/base/wording.hpp"

namespace clferry {
namespace {

/// A flag's route over the plain one, for one kind of memory.
struct FlagEffect {
  Memory memory;
  Comparison time;
};

std::vector<FlagEffect> effectsOf(HostFlag flag, const Group& group, const Results& results) {
  std::vector<FlagEffect> effects;
  for (const std::size_t index : group.cases) {
    const Result& flagged = results.cases[index];
    const Result* plain = baselineIn(group, flagged, results.cases);
    if (flagged.spec.benchmark.flag != flag || plain == nullptr || !flagged.hasInterval() ||
        !plain->hasInterval())
      continue;
    effects.push_back({flagged.spec.benchmark.memory,
                       compare(flagged.wall->timing.estimate, plain->wall->timing.estimate)});
  }
  std::ranges::sort(effects, {}, &FlagEffect::memory);
  return effects;
}

std::string effectInWords(const Comparison& time) {
  if (time.verdict == Verdict::same) return "as fast";
  return time.verdict == Verdict::inconclusive ? "too close to call" : formatFactor(time.ratio);
}

std::string effectsInWords(const FlagEffect& first, const FlagEffect& last) {
  std::string words = effectInWords(first.time);
  if (words == effectInWords(last.time)) return words;
  return fmt::format("{} for {}s {} {} for {}s", words, name(first.memory),
                     first.time.verdict == last.time.verdict ? "and" : "but",
                     effectInWords(last.time), name(last.memory));
}

std::string whatFlagsDo(const Group& group, const Results& results) {
  std::vector<std::string> clauses;
  for (const HostFlag flag : allOf<HostFlag>()) {
    if (const auto effects = effectsOf(flag, group, results); !effects.empty()) {
      clauses.push_back(
          fmt::format("{} is {}", name(flag), effectsInWords(effects.front(), effects.back())));
    }
  }
  if (clauses.empty()) return {};
  const bool down = results.cases[group.cases.front()].spec.benchmark.path == Path::toHost;
  return fmt::format("Against a plain {}, {}.", down ? "read" : "write", fmt::join(clauses, "; "));
}

}  // namespace

std::string headlineAbout(std::size_t caseIndex, const Results& results, Asked asked) {
  for (const Group& group : results.groups) {
    if (std::ranges::count(group.cases, caseIndex) == 0) continue;
    if (asked != Asked::flags && !comparesFlags(group, results.cases)) break;
    if (std::string sentence = whatFlagsDo(group, results); !sentence.empty()) return sentence;
  }
  return findingAbout(caseIndex, results);
}

}  // namespace clferry
