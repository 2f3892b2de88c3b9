#include "core/lessons/lesson.hpp"

#include <limits>
#include <ranges>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/user_kernel/planning/kernel_plan.hpp"

namespace clferry {
namespace {

constexpr Bytes boundless = std::numeric_limits<Bytes>::max();

OptionValues overridden(const OptionValues& base, OptionValues top) {
  top.insert(base.begin(), base.end());
  return top;
}

/// With the lesson's own kernel, which is ranked with its first rival.
Catalog catalogFor(const Lesson& lesson, Catalog catalog) {
  if (!lesson.kernel) return catalog;
  BenchmarkInfo own = infoOf(lesson.kernel->description);
  if (!lesson.kernel->rivals.empty())
    own.job = selectBenchmarks(catalog, lesson.kernel->rivals).front().jobTitle();
  catalog.push_back(own);
  return catalog;
}

void addKernel(Plan& plan, const user::Description& kernel) {
  plan.kernel = kernel;
  const Element type = kernel.frameBuffer()->type.value();
  for (const Case& each : plan.cases) {
    if (!each.configuration || elementOf(each.settings.shape.pixel) == type) continue;
    throw InputError(fmt::format(
        "this lesson's kernel takes pixels of the type {}; leave out --pixel", describe(type)));
  }
}

/// Whether claims name the case, and all of those need CUDA.
bool isOnlyForCuda(const LessonCase& wanted, const Lesson& lesson) {
  bool named = false;
  for (const Claim& claim : lesson.claims) {
    for (const ClaimTest& test : claim.tests) {
      if (std::ranges::count(caseNamesOf(test), wanted.name) == 0) continue;
      if (std::ranges::count(claim.needs, Need::cuda) == 0) return false;
      named = true;
    }
  }
  return named;
}

/// The case first, then the reference copies that it needs.
Plan planOfCase(const LessonCase& named, OptionValues options, const Catalog& catalog,
                const DeviceInfo& device, Bytes hostMemory) {
  const Catalog matches = selectBenchmarks(catalog, {&named.key, 1});
  // What is set for the whole lesson is meant for the cases that take it.
  std::erase_if(options, [&](const auto& option) {
    const auto* setting = std::get_if<AnySetting>(&option.first);
    return setting != nullptr && !matches.front().has(*setting);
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
  if (matches.front().family() == "kernel") plan.cases.front().configuration.emplace();
  return plan;
}

/// The case alone, whether or not a device has room for it.
Case caseOf(const LessonCase& named, const OptionValues& options, const Catalog& catalog) {
  DeviceInfo any;
  any.globalMemory = any.maxAllocation = boundless;
  return planOfCase(named, options, catalog, any, boundless).cases.front();
}

/// A change that reached no case would leave the student believing that it had been measured.
void checkChanges(const Lesson& lesson, const OptionValues& changes, const Catalog& catalog) {
  for (const auto& change : changes) {
    const Option option = change.first;
    if (infoOf(option).list && change.second.find_first_of(",.") != std::string::npos) {
      throw InputError(fmt::format("--{} cannot be '{}'; a lesson takes one value for each option",
                                   infoOf(option).name, change.second));
    }
    if (takesChange(lesson, option, catalog)) continue;
    throw InputError(fmt::format("no case of this lesson takes a change of --{}; leave it out",
                                 infoOf(option).name));
  }
}

void checkPhase(const Term& term, const BenchmarkInfo& benchmark) {
  const auto* phase = std::get_if<Phase>(&term.time);
  const auto phases = phasesAround(benchmark.phases);
  if (phase == nullptr || std::ranges::count(phases, *phase) > 0) return;
  std::vector<std::string> words;
  std::ranges::transform(phases, std::back_inserter(words), &Phase::name);
  throw InputError(fmt::format("'{}' has no time called '{}'; choose from {}, or a phase: {}",
                               term.caseName, phase->name, nameList<Measure>(),
                               fmt::join(words, ", ")));
}

std::vector<Case>::const_iterator findCase(const Plan& plan, const Case& wanted) {
  return std::ranges::find(plan.cases, wanted.id(), &Case::id);
}

}  // namespace

OptionValues optionsFor(const Lesson& lesson, const DeviceInfo& device,
                        const OptionValues& changes) {
  const bool gpu = device.type == DeviceType::gpu;
  return overridden(gpu ? overridden(lesson.options, lesson.optionsOnGpu) : lesson.options,
                    changes);
}

std::string inPlainWords(const OptionValues& options) {
  std::vector<std::string> parts;
  for (const auto& [option, value] : options) {
    const std::string word = infoOf(option).name;
    if (option == Option(FrameOption::pixel) || option == Option(setting::object)) {
      parts.push_back(fmt::format("{} {}s", value, word));
    } else {
      const bool counts = option == Option(RunOption::iterations);
      parts.push_back(fmt::format("{} {}", counts ? value : word, counts ? word : value));
    }
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

bool takesChange(const Lesson& lesson, Option option, const Catalog& catalog) {
  const Catalog known = catalogFor(lesson, catalog);
  const auto* setting = std::get_if<AnySetting>(&option);
  return std::ranges::any_of(lesson.cases, [&](const LessonCase& each) {
    return !each.options.contains(option) &&
           (setting == nullptr || selectBenchmarks(known, {&each.key, 1}).front().has(*setting));
  });
}

void checkCases(const Lesson& lesson, const Catalog& catalog) {
  std::size_t line = 0;
  try {
    std::map<std::string, BenchmarkInfo> benchmarks;
    for (const LessonCase& each : lesson.cases) {
      line = each.line;
      benchmarks[each.name] = caseOf(each, lesson.options, catalogFor(lesson, catalog)).benchmark;
    }
    for (const Claim& claim : lesson.claims) {
      line = claim.testsLine;
      for (const ClaimTest& test : claim.tests) {
        const auto* times = std::get_if<TimeTest>(&test);
        if (times == nullptr) continue;
        for (const Term& term : {times->left, times->right})
          checkPhase(term, benchmarks.at(term.caseName));
      }
    }
  } catch (const InputError& error) {
    throw InputError(fmt::format("the lesson '{}', line {}: {}", lesson.name, line, error.what()));
  }
}

Plan planFor(const Lesson& lesson, const OptionValues& changes, const Catalog& catalog,
             const Inventory& inventory, const DeviceInfo& device, Bytes hostMemory) {
  checkCases(lesson, catalog);
  const Catalog known = catalogFor(lesson, catalog);
  checkChanges(lesson, changes, catalog);
  const auto siblings =
      std::ranges::count(inventory.devices, device.platform.index,
                         [](const DeviceInfo& each) { return each.platform.index; });
  std::optional<Plan> plan;
  std::vector<Case> references;
  for (const LessonCase& each : lesson.cases) {
    const Plan own =
        planOfCase(each, optionsFor(lesson, device, changes), known, device, hostMemory);
    if (!plan) plan = Plan{own.device, own.conditions, own.pictured, {}};
    if (own.cases.front().settings[setting::context] == ContextScope::platform && siblings < 2)
      continue;
    if (!device.cuda && isOnlyForCuda(each, lesson)) continue;
    if (findCase(*plan, own.cases.front()) == plan->cases.end())
      plan->cases.push_back(own.cases.front());
    references.insert(references.end(), own.cases.begin() + 1, own.cases.end());
  }
  for (const Case& each : references) {
    if (findCase(plan.value(), each) == plan->cases.end()) plan->cases.push_back(each);
  }
  if (plan.value().cases.empty()) {
    throw InputError(
        "every case of this lesson needs CUDA, or a platform with several devices; choose another "
        "device");
  }
  // Cases of one shape stay together, so a pass over the plan makes each frame only once.
  std::multimap<std::pair<Bytes, std::uint32_t>, Case> byShape;
  for (const Case& each : plan.value().cases) {
    byShape.emplace(std::pair(each.settings.shape.bytes(), each.settings.shape.size.width), each);
  }
  std::ranges::copy(std::views::values(byShape), plan->cases.begin());
  if (lesson.kernel) addKernel(*plan, lesson.kernel->description);
  return *plan;
}

CaseIndices findCases(const Lesson& lesson, const OptionValues& changes, const Plan& plan) {
  Catalog catalog;
  for (const Case& each : plan.cases) catalog.push_back(each.benchmark);
  CaseIndices indices;
  for (const LessonCase& each : lesson.cases) {
    const auto named = [&](const BenchmarkInfo& known) { return matchesGlob(known.key, each.key); };
    if (std::ranges::none_of(catalog, named)) continue;
    const Case wanted = caseOf(each, optionsFor(lesson, plan.device, changes), catalog);
    if (const auto found = findCase(plan, wanted); found != plan.cases.end()) {
      indices[each.name] = static_cast<std::size_t>(found - plan.cases.begin());
    }
  }
  return indices;
}

}  // namespace clferry
