#include "core/model/lessons/lesson.hpp"

#include <limits>
#include <ranges>
#include <sstream>

#include <fmt/core.h>

namespace clferry {
namespace {

constexpr Bytes boundless = std::numeric_limits<Bytes>::max();

OptionValues overridden(const OptionValues& base, OptionValues top) {
  top.insert(base.begin(), base.end());
  return top;
}

/// The case first, then the reference copies that it needs.
Plan planOfCase(const LessonCase& named, OptionValues options, const Catalog& catalog,
                const DeviceInfo& device, Bytes hostMemory) {
  const Catalog matches = selectBenchmarks(catalog, {&named.key, 1});
  // What is set for the whole lesson is meant for the cases that take it.
  std::erase_if(options, [&](const auto& option) {
    const auto setting = fromName<Setting>(name(option.first));
    return setting && !matches.front().has(*setting);
  });
  Request request{{named.key}};
  for (const auto& [option, value] : overridden(options, named.options))
    setOption(request, option, value);
  Plan plan = makePlan(request, catalog, device, hostMemory);
  if (const auto count = std::ranges::count(plan.cases, Role::chosen, &Case::role); count != 1) {
    throw InputError(
        fmt::format("'{}' would be {} cases; give it one benchmark, and one value for each option",
                    named.name, count));
  }
  return plan;
}

std::vector<Case>::const_iterator findCase(const Plan& plan, const Case& wanted) {
  return std::ranges::find(plan.cases, wanted.id(), &Case::id);
}

}  // namespace

OptionValues parseOptions(std::string_view text) {
  OptionValues options;
  std::istringstream words{std::string(text)};
  for (std::string word, value; words >> word;) {
    const auto option = word.starts_with("--") ? fromName<Option>(word.substr(2)) : std::nullopt;
    if (!option) {
      throw InputError(
          fmt::format("'{}' is not an option; choose from --{}", word, nameList<Option>(", --")));
    }
    if (!(words >> value)) throw InputError(fmt::format("{} needs a value after it", word));
    Request trial;
    setOption(trial, *option, value);
    options[*option] = value;
  }
  return options;
}

std::string describe(const OptionValues& options) {
  std::string text;
  for (const auto& [option, value] : options) {
    text += fmt::format("{}--{} {}", text.empty() ? "" : " ", name(option), value);
  }
  return text;
}

std::string describe(const Diagram::Trip& trip, const Diagram& diagram) {
  std::string text;
  for (const std::size_t stop : trip.stops)
    text += (text.empty() ? "" : " → ") + diagram.places.at(stop);
  return trip.label + ": " + text;
}

OptionValues optionsFor(const Lesson& lesson, const DeviceInfo& device,
                        const OptionValues& changes) {
  const bool gpu = device.type == DeviceType::gpu;
  return overridden(gpu ? overridden(lesson.options, lesson.optionsOnGpu) : lesson.options,
                    changes);
}

void checkCases(const Lesson& lesson, const Catalog& catalog) {
  DeviceInfo any;
  any.globalMemory = any.maxAllocation = boundless;
  for (const LessonCase& each : lesson.cases) {
    try {
      planOfCase(each, lesson.options, catalog, any, boundless);
    } catch (const InputError& error) {
      throw InputError(
          fmt::format("the lesson '{}', line {}: {}", lesson.name, each.line, error.what()));
    }
  }
}

Plan planFor(const Lesson& lesson, const OptionValues& changes, const Catalog& catalog,
             const Inventory& inventory, const DeviceInfo& device, Bytes hostMemory) {
  checkCases(lesson, catalog);
  const auto siblings =
      std::ranges::count(inventory.devices, device.platform.index,
                         [](const DeviceInfo& each) { return each.platform.index; });
  std::optional<Plan> plan;
  std::vector<Case> references;
  for (const LessonCase& each : lesson.cases) {
    const Plan own =
        planOfCase(each, optionsFor(lesson, device, changes), catalog, device, hostMemory);
    if (!plan) plan = Plan{own.device, own.conditions, own.pictured, {}};
    if (own.cases.front().settings.context == ContextScope::platform && siblings < 2) continue;
    if (findCase(*plan, own.cases.front()) == plan->cases.end())
      plan->cases.push_back(own.cases.front());
    references.insert(references.end(), own.cases.begin() + 1, own.cases.end());
  }
  for (const Case& each : references) {
    if (findCase(plan.value(), each) == plan->cases.end()) plan->cases.push_back(each);
  }
  for (const auto& [option, value] : changes) {
    const auto setting = fromName<Setting>(name(option));
    const auto takes = [&](const Case& each) { return each.benchmark.has(*setting); };
    if (setting && std::ranges::none_of(plan.value().cases, takes)) {
      throw InputError(
          fmt::format("no case of this lesson takes --{}; leave it out", name(option)));
    }
  }
  // Cases of one shape stay together, so a pass over the plan makes each frame only once.
  std::multimap<std::pair<Bytes, std::uint32_t>, Case> byShape;
  for (const Case& each : plan.value().cases) {
    byShape.emplace(std::pair(each.settings.shape.bytes(), each.settings.shape.size.width), each);
  }
  std::ranges::copy(std::views::values(byShape), plan->cases.begin());
  return *plan;
}

CaseIndices findCases(const Lesson& lesson, const OptionValues& changes, const Plan& plan) {
  Catalog catalog;
  for (const Case& each : plan.cases) catalog.push_back(each.benchmark);
  CaseIndices indices;
  for (const LessonCase& each : lesson.cases) {
    if (std::ranges::count(catalog, each.key, &BenchmarkInfo::key) == 0) continue;
    DeviceInfo device = plan.device;
    device.globalMemory = device.maxAllocation = boundless;
    const Plan own =
        planOfCase(each, optionsFor(lesson, device, changes), catalog, device, boundless);
    if (const auto found = findCase(plan, own.cases.front()); found != plan.cases.end()) {
      indices[each.name] = static_cast<std::size_t>(found - plan.cases.begin());
    }
  }
  return indices;
}

}  // namespace clferry
