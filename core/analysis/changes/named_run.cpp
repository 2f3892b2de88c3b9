#include "core/analysis/changes/named_run.hpp"

#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace clferry {
namespace {

void addDistinct(std::vector<std::string>& values, std::string value) {
  if (std::ranges::count(values, value) == 0) values.push_back(std::move(value));
}

std::string shortList(std::span<const std::string> values, std::string_view separator) {
  constexpr std::size_t most = 4;
  const auto list =
      fmt::format("{}", fmt::join(values.first(std::min(values.size(), most)), separator));
  return values.size() > most ? fmt::format("{} and {} more", list, values.size() - most) : list;
}

/// Each value that a setting has among the chosen cases.
std::string valuesIn(const Plan& plan, auto valueOf) {
  std::vector<std::string> values;
  for (const Case& spec : plan.cases) {
    if (spec.role == Role::chosen) addDistinct(values, std::string(valueOf(spec.settings)));
  }
  return fmt::format("{}", fmt::join(values, ", "));
}

std::string furtherSettingsOf(const Settings& settings) {
  auto text = describeChanged(settings);
  if (settings[setting::object] == ObjectUse::reused) text += ", reused objects";
  return text.empty() ? "default" : text.substr(2);
}

}  // namespace

NamedRun::NamedRun(std::shared_ptr<const Run> from, std::string fileName)
    : run(std::move(from)), results(resultsOf(*run)), file(std::move(fileName)) {
  nameRuns({this, 1});
}

const Result* NamedRun::find(const Case& spec) const {
  const auto found = std::ranges::find_if(results.cases, [&](const Result& result) {
    return result.spec.settings == spec.settings &&
           result.spec.benchmark.key == spec.benchmark.key &&
           result.spec.configuration == spec.configuration;
  });
  return found == results.cases.end() ? nullptr : &*found;
}

void nameRuns(std::span<NamedRun> runs) {
  using Namer = std::function<std::string(const NamedRun&)>;
  const Namer device = [](const NamedRun& each) { return each.run->plan().device.name; };
  const Namer time = [](const NamedRun& each) {
    const std::string& iso = each.run->start().time;
    return iso.size() == 20 ? iso.substr(11, 8) + " UTC" : iso;
  };
  const Namer origin = [&](const NamedRun& each) {
    return each.file.empty() ? time(each) : each.file;
  };
  const std::array<Namer, 5> namers{
      [&](const NamedRun& each) { return each.file.empty() ? device(each) : each.file; }, device,
      origin, [&](const NamedRun& each) { return origin(each) + ": " + device(each); },
      [&](const NamedRun& each) {
        return fmt::format("{} ({})", origin(each), &each - runs.data() + 1);
      }};
  for (const Namer& namer : namers) {
    std::set<std::string> taken;
    for (NamedRun& each : runs) taken.insert(each.name = namer(each));
    if (taken.size() == runs.size()) return;
  }
}

void nameRunsToShow(std::span<NamedRun> runs) {
  nameRuns(runs);
  std::set<std::string> devices;
  for (const NamedRun& each : runs) devices.insert(each.run->plan().device.name);
  for (NamedRun& each : runs) {
    if (runs.size() > 1 && devices.size() == runs.size()) each.name = each.run->plan().device.name;
    if (!each.given.empty()) each.name = each.given;
  }
}

std::vector<Detail> circumstancesOf(const Run& run) {
  const Plan& plan = run.plan();
  const Conditions& conditions = plan.conditions;
  const MachineInfo& machine = run.start().machine;
  return {
      {"Device", plan.device.name},
      {"Driver", plan.device.platform.name + " " + plan.device.driverVersion},
      {"Host", fmt::format("{}, {} cores, {}", machine.processor, machine.cores,
                           formatBytes(machine.memory))},
      {"System", machine.system},
      {"clferry", run.start().version},
      {"Frame", conditions.imageName.empty() ? fmt::format("{} phantom", name(conditions.phantom))
                                             : conditions.imageName},
      {"Size", valuesIn(plan, [](const Settings& each) { return describe(each.shape.size); })},
      {"Pixel", valuesIn(plan, [](const Settings& each) { return name(each.shape.pixel); })},
      {"Settings", valuesIn(plan, furtherSettingsOf)},
      {"Iterations", conditions.iterations ? formatCount(*conditions.iterations) : "auto"},
  };
}

std::vector<Detail> differencesOf(std::span<const Run* const> runs) {
  std::vector<std::vector<Detail>> all;
  all.reserve(runs.size());
  for (const Run* run : runs) all.push_back(circumstancesOf(*run));
  std::vector<Detail> differences;
  for (std::size_t i = 0; !all.empty() && i < all.front().size(); ++i) {
    std::vector<std::string> values;
    for (const auto& each : all) addDistinct(values, each[i].value);
    if (values.size() < 2) continue;
    differences.push_back({all.front()[i].name, shortList(values, all.size() == 2 ? " → " : "; ")});
  }
  return differences;
}

}  // namespace clferry
