#include "core/analysis/changes/changes.hpp"

#include "core/analysis/changes/drift.hpp"

namespace clferry {
namespace {

/// Work inside a GPU follows neither the host's control nor the cases that cross the bus.
bool followsHost(const Case& spec, const DeviceInfo& device) {
  return device.type == DeviceType::cpu || spec.benchmark.path != Path::onDevice;
}

bool hasControls(const Record* record) {
  return record->rounds.size() > 1 && record->controls.size() == record->rounds.size();
}

void allowForDrift(Changes& changes, double margin) {
  const Run& earlier = *changes.baseline->run;
  const Run& later = *changes.run->run;
  std::vector<CaseTwice> cases;
  std::vector<Change*> rows;
  for (Change& change : changes.cases) {
    if (!change.comparison || !followsHost(change.after->spec, later.plan().device)) continue;
    const std::array records{&earlier.records()[change.before->caseIndex],
                             &later.records()[change.after->caseIndex]};
    if (!std::ranges::all_of(records, hasControls)) continue;
    cases.push_back({&change.after->spec, records});
    rows.push_back(&change);
  }
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const auto [interval, machine, control] = withoutDrift(cases, i);
    Comparison& comparison = rows[i]->comparison.value();
    // The case need not have followed the machine at all, so the plain ratio stays possible.
    comparison.interval = {std::min(interval.low, comparison.ratio),
                           std::max(interval.high, comparison.ratio)};
    comparison.verdict = verdictOf(*comparison.interval, margin);
    rows[i]->machine = machine;
    rows[i]->control = control;
  }
}

}  // namespace

bool sameMachine(const Run& a, const Run& b) {
  const MachineInfo& first = a.start().machine;
  const MachineInfo& second = b.start().machine;
  return first.processor == second.processor && first.cores == second.cores &&
         a.plan().device.name == b.plan().device.name;
}

const NamedRun& baselineFor(const NamedRun& later, NamedRuns baselines) {
  const DeviceInfo& device = later.run->plan().device;
  return *std::ranges::max_element(baselines, {}, [&](const NamedRun& each) {
    const DeviceInfo& other = each.run->plan().device;
    return std::pair(other.name == device.name,
                     other.name == device.name && other.index == device.index);
  });
}

Changes changesOf(const NamedRun& baseline, const NamedRun& run, double margin) {
  Changes changes{&baseline, &run, {}};
  for (const Result& after : run.results.cases) {
    const Result* before = baseline.find(after.spec);
    Change& change = changes.cases.emplace_back(Change{before, &after});
    if (before == nullptr || !before->wall || !after.wall) continue;
    change.comparison = compare(after.wall->timing.estimate, before->wall->timing.estimate, margin);
  }
  for (const Result& before : baseline.results.cases) {
    if (run.find(before.spec) == nullptr) changes.cases.push_back({&before, nullptr});
  }
  if (sameMachine(*baseline.run, *run.run)) allowForDrift(changes, margin);
  return changes;
}

bool isRegression(const Change& change, double tolerance) {
  if (change.after == nullptr) return false;
  if (change.after->failed() || change.after->outcome == Outcome::cancelled) return true;
  return change.after->spec.role == Role::chosen && change.comparison &&
         change.comparison->verdict == Verdict::slower && change.comparison->ratio > 1 + tolerance;
}

}  // namespace clferry
