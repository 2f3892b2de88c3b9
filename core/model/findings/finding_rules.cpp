#include "core/model/findings/finding_rules.hpp"

#include <functional>
#include <map>
#include <utility>

#include <fmt/core.h>

#include "core/model/results/result_text.hpp"

namespace clferry {
namespace {

constexpr std::size_t mostFindings = 6;
/// Many pairs are searched for the largest effect, so a small one could be chance.
constexpr double searchMargin = 0.15;

/// Two cases that differ in one thing.
struct Contrast {
  const Result* subject;
  const Result* baseline;
  Comparison time;  ///< The subject's over the baseline's.

  [[nodiscard]] bool decided() const {
    return time.verdict == Verdict::faster || time.verdict == Verdict::slower;
  }
  [[nodiscard]] double size() const { return std::max(time.ratio, 1 / time.ratio); }
  /// "6.3 times as fast"
  [[nodiscard]] std::string effect() const {
    return fmt::format("{:.{}f} times as {}", size(), size() < 9.95 ? 1 : 0,
                       time.ratio < 1 ? "fast" : "slow");
  }
  [[nodiscard]] std::string figures() const {
    return fmt::format("{} against {} at {}", cellText(*subject, Column::median),
                       cellText(*baseline, Column::median), describe(subject->spec.settings.shape));
  }
};

std::string inQuotes(const Result& result) { return "“" + result.label + "”"; }

class Rules {
 public:
  explicit Rules(const Results& results) : results_(&results) {
    for (const Result& result : results.cases) {
      if (result.wall && result.wall->timing.estimate.uncertainty)
        measured_[result.spec.id()] = &result;
    }
  }

  /// A kind of route against its plain twin, such as `-pinned` against `-write`.
  void route(std::string_view ending, std::string_view what, std::string_view plain) {
    const auto twin = [&](Case& spec) {
      std::string& key = spec.benchmark.key;
      if (!key.ends_with(ending)) return false;
      key.replace(key.size() - ending.size(), ending.size(),
                  spec.benchmark.path == Path::toHost ? "-read" : "-write");
      return true;
    };
    const auto found = contrasts(twin);
    if (const Contrast* best = largest(found)) {
      add(*best, fmt::format("{} is {} as {} here: {} takes {}.", what, best->effect(), plain,
                             inQuotes(*best->subject), best->figures()));
    } else if (!found.empty() && std::ranges::all_of(found, [](auto& each) {
                 return each.time.verdict == Verdict::same;
               })) {
      add(found.front(),
          fmt::format("{} is within {} of {} here: {} takes {}.", what, formatPercent(searchMargin),
                      plain, inQuotes(*found.front().subject), found.front().figures()));
    }
  }

  void images() {
    const auto found = contrasts([](Case& spec) {
      std::string& key = spec.benchmark.key;
      const auto at = key.find("/image");
      if (at != std::string::npos) key.replace(at, 6, "/buffer");
      return at != std::string::npos;
    });
    if (const Contrast* best = largest(found)) {
      add(*best, fmt::format("An image can be {} as a buffer here: {}{} takes {}.", best->effect(),
                             inQuotes(*best->subject),
                             describeChanged(best->subject->spec.settings), best->figures()));
    }
  }

  void reuse() {
    const auto found = contrasts([](Case& spec) {
      return std::exchange(spec.settings.object, ObjectUse::fresh) == ObjectUse::reused;
    });
    if (const Contrast* best = largest(found)) {
      add(*best, fmt::format("Reusing its objects makes {} {}: {}.", inQuotes(*best->subject),
                             best->effect(), best->figures()));
    }
  }

  /// A setting against its default.
  void setting(Setting which, std::string_view phrase) {
    auto found = contrasts([which](Case& spec) {
      const bool set = !spec.settings.valueOf(which).empty();
      spec.settings.reset(which);
      return set;
    });
    const auto losesZeroCopy = [](const Contrast& each) {
      return each.baseline->zeroCopy && !each.subject->zeroCopy &&
             each.time.verdict == Verdict::slower;
    };
    const bool lost = std::ranges::any_of(found, losesZeroCopy);
    if (lost) std::erase_if(found, std::not_fn(losesZeroCopy));
    const Contrast* best = largest(found);
    if (best == nullptr) return;
    const auto cause =
        fmt::format(fmt::runtime(phrase), best->subject->spec.settings.valueOf(which));
    add(*best, fmt::format("{} {} {} {}: {}.", cause, lost ? "loses zero copy, and makes" : "makes",
                           inQuotes(*best->subject), best->effect(), best->figures()));
  }

  void zeroCopy() {
    for (const auto& [id, result] : measured_) {
      if (!result->zeroCopy || result->spec.role != Role::chosen) continue;
      causes_.push_back(
          {2,
           {fmt::format("{} does not move the frame at all: it is zero copy on this device.",
                        inQuotes(*result)),
            {result->caseIndex}}});
      return;
    }
  }

  /// Work on a CPU device whose CPU time equals its wall time, beside work that used more cores.
  void oneCore(const DeviceInfo& device) {
    if (device.type != DeviceType::cpu || device.computeUnits < 2) return;
    const Result* single = nullptr;
    const Result* parallel = nullptr;
    for (const auto& [id, result] : measured_) {
      const Estimate& wall = result->wall->timing.estimate;
      // In a shorter step, waking the threads is much of the time.
      if (!result->cpu || result->spec.benchmark.path != Path::onDevice ||
          wall.median < Millis(0.5))
        continue;
      const Verdict verdict = compare(result->cpu->time, wall, 0.25).verdict;
      if (verdict == Verdict::same && result->spec.role == Role::chosen) single = result;
      if (verdict == Verdict::slower &&
          (parallel == nullptr || result->cpu->cores > parallel->cpu->cores))
        parallel = result;
    }
    if (single == nullptr || parallel == nullptr) return;
    causes_.push_back(
        {parallel->cpu->cores,
         {fmt::format(
              "One core did all the work of {}{}, while {} kept {:.1f} of the {} cores busy.",
              inQuotes(*single), describeChanged(single->spec.settings), inQuotes(*parallel),
              parallel->cpu->cores, device.computeUnits),
          {single->caseIndex, parallel->caseIndex}}});
  }

  [[nodiscard]] std::vector<Finding> largestFirst() const {
    std::multimap<double, Finding, std::greater<>> sorted(causes_.begin(), causes_.end());
    std::vector<Finding> findings;
    for (auto& [size, finding] : sorted) findings.push_back(std::move(finding));
    return findings;
  }

 private:
  /// `toBaseline` turns a case into the one that it is compared with, or says that it has none.
  template <class ToBaseline>
  [[nodiscard]] std::vector<Contrast> contrasts(ToBaseline toBaseline) const {
    std::vector<Contrast> found;
    for (const Result& result : results_->cases) {
      Case other = result.spec;
      if (!toBaseline(other) || !measured_.contains(result.spec.id())) continue;
      const auto baseline = measured_.find(other.id());
      if (baseline == measured_.end()) continue;
      found.push_back({&result, baseline->second,
                       compare(result.wall->timing.estimate,
                               baseline->second->wall->timing.estimate, searchMargin)});
    }
    return found;
  }

  static const Contrast* largest(std::span<const Contrast> found) {
    const auto best = std::ranges::max_element(
        found, {}, [](const Contrast& each) { return each.decided() ? each.size() : 0; });
    return best != found.end() && best->decided() ? &*best : nullptr;
  }

  void add(const Contrast& contrast, std::string text) {
    causes_.push_back(
        {contrast.size(),
         {std::move(text), {contrast.subject->caseIndex, contrast.baseline->caseIndex}}});
  }

  const Results* results_;
  std::map<std::string, const Result*> measured_;
  std::vector<std::pair<double, Finding>> causes_;  ///< With the factor that each makes.
};

std::optional<Finding> failureFinding(const Results& results) {
  Finding finding{failuresOf(results) + ".", {}};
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
                    "be anything from {:.2f} to {:.2f}. "
                    "Close other programs, or ask for more iterations.",
                    inQuotes(first), inQuotes(second), found.interval->low, found.interval->high),
        {first.caseIndex, second.caseIndex}};
  }
  return std::nullopt;
}

}  // namespace

std::vector<Finding> rankedFindings(const Results& results, const DeviceInfo& device) {
  std::vector<Finding> findings;
  for (const auto& warning : {failureFinding(results), noiseFinding(results)}) {
    if (warning) findings.push_back(*warning);
  }
  Rules rules(results);
  rules.route("-pinned", "Pinned memory", "ordinary memory");
  rules.route("-staged", "Staging by threads", "the driver's own transfer");
  rules.route("-copy-host-ptr", "COPY_HOST_PTR", "a plain write");
  rules.images();
  rules.reuse();
  rules.setting(Setting::hostOffset, "An offset of {} bytes");
  rules.setting(Setting::pitch, "A pitch of {} bytes");
  rules.setting(Setting::pages, "Taking {} pages");
  rules.setting(Setting::context, "A context for the whole {}");
  rules.zeroCopy();
  rules.oneCore(device);
  std::ranges::move(rules.largestFirst(), std::back_inserter(findings));
  findings.resize(std::min(findings.size(), mostFindings));
  return findings;
}

}  // namespace clferry
