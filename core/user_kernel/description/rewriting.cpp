#include "core/user_kernel/description/rewriting.hpp"

#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/base/errors.hpp"
#include "core/user_kernel/description/argument_values.hpp"
#include "core/user_kernel/description/geometry.hpp"
#include "core/user_kernel/description/includes.hpp"
#include "core/user_kernel/description/several_pixels.hpp"
#include "core/user_kernel/description/source_text.hpp"

namespace clferry::user {
namespace {

constexpr std::string_view requiredGroupWord = "reqd_work_group_size";

bool uses(const Launch& launch, const Description& description,
          std::span<const std::string_view> starts) {
  return SourceText(description.source).calls(launch.kernel, starts);
}

bool worksInGroups(const Launch& launch, const Description& description) {
  return launch.usesLocalMemory ||
         uses(launch, description,
              names("barrier", "work_group_", "async_work_group", "sub_group_", "intel_sub_group"));
}

/// The first comma after a bracket, outside any inner one.
std::size_t commaAfter(const SourceText& text, std::size_t token) {
  for (++token; token < text.tokens().size() && text.word(token) != ","; ++token) {
    if (text.word(token) == "(") token = text.closerOf(token);
  }
  return token;
}

void swapRequiredSides(SourceText& text, std::size_t bracket) {
  const std::size_t first = commaAfter(text, bracket);
  const std::size_t second = commaAfter(text, first);
  if (second >= text.closerOf(bracket)) throw Unsupported("a macro gives its required group");
  text.replace(bracket + 1, first - 1, std::string(text.between(first + 1, second - 1)));
  text.replace(first + 1, second - 1, std::string(text.between(bracket + 1, first - 1)));
}

std::vector<KernelDefinition> unlaunchedKernels(const SourceText& text,
                                                const Description& description) {
  std::vector<KernelDefinition> others;
  std::ranges::copy_if(
      text.kernels(), std::back_inserter(others), [&](const KernelDefinition& each) {
        const std::string_view name = text.word(each.name);
        return std::ranges::count(description.launches, name, &Launch::kernel) == 0 &&
               std::ranges::count(description.reference, name, &Launch::kernel) == 0;
      });
  return others;
}

/// The file's other kernels stay as they are. If a helper or a macro is changed, they are left out,
/// since they may use it and were not checked.
std::string withAxesSwapped(const Description& description) {
  constexpr auto byAxis =
      names("get_global_id", "get_global_size", "get_global_offset", "get_local_id",
            "get_local_size", "get_enqueued_local_size", "get_group_id", "get_num_groups");
  SourceText text(description.source);
  const std::vector others = unlaunchedKernels(text, description);
  bool changesShared = false;
  for (std::size_t i = 0; i < text.tokens().size(); ++i) {
    if (std::ranges::any_of(others, [i](auto& each) { return each.holds(i); })) continue;
    const std::string_view word = text.word(i);
    if (word.ends_with("_linear_id") || word.find("sub_group") != std::string_view::npos)
      throw Unsupported("the kernel depends on which work-items are neighbours");
    if (word == requiredGroupWord) swapRequiredSides(text, i + 1);
    if (std::ranges::count(byAxis, word) == 0) continue;
    const std::string_view axis = text.word(i + 3) == ")" ? text.word(i + 2) : "";
    if (axis != "0" && axis != "1" && axis != "2")
      throw Unsupported("it asks for its place in a dimension that is no plain number");
    if (axis != "2") text.replace(i + 2, i + 2, axis == "0" ? "1" : "0");
    changesShared = changesShared || !text.isInAKernel(i);
  }
  for (const KernelDefinition& each : changesShared ? others : std::vector<KernelDefinition>())
    text.replace(each.start, each.end, "");
  return text.changed();
}

void swapLocalNames(std::string& expression) {
  SourceText text(expression);
  for (std::size_t i = 0; i < text.tokens().size(); ++i) {
    if (text.word(i) == "local_x") text.replace(i, i, "local_y");
    if (text.word(i) == "local_y") text.replace(i, i, "local_x");
  }
  expression = text.changed();
}

void swapAxes(Launch& launch) {
  if (launch.range.size() < 2) throw Unsupported("a launch has only one dimension");
  if (launch.local.size() == 1) launch.local.emplace_back("1");
  for (Expressions* sides : {&launch.range, &launch.offset, &launch.local}) {
    if (!sides->empty()) std::swap(sides->at(0), sides->at(1));
    std::ranges::for_each(*sides, swapLocalNames);
  }
  for (Argument& argument : launch.arguments) swapLocalNames(argument.value);
}

std::optional<std::size_t> parameterNamed(std::string_view name, const SourceText& text,
                                          const KernelDefinition& kernel) {
  for (std::size_t i = kernel.name + 2; i < kernel.lastBracket; ++i) {
    const bool last = text.word(i + 1) == "," || i + 1 == kernel.lastBracket;
    if (text.word(i) == name && last && !text.tokens()[i].inDirective) return i;
  }
  return std::nullopt;
}

/// The parameter stays under another name, so that host code needs no change.
void makeConstants(Launch& launch, std::string& source, std::span<const Define> constants) {
  SourceText text(source);
  for (Argument& argument : launch.arguments) {
    Parameter& parameter = argument.parameter;
    const auto constant = std::ranges::find(constants, parameter.name, &Define::name);
    if (constant == constants.end()) continue;
    parameter.name = "unused_" + constant->name;
    for (const KernelDefinition& kernel : text.definitionsOf(launch.kernel)) {
      const std::size_t token = parameterNamed(constant->name, text, kernel).value();
      text.replace(token, token, parameter.name);
      text.insertAfter(kernel.body,
                       fmt::format("\n  {} {} = {};", clferry::describe(parameter.type.value()),
                                   constant->name, constant->value));
    }
  }
  source = text.changed();
}

void divideSide(std::string& side, std::size_t by, const Description& description,
                const Names& names) {
  if (by == 1) return;
  const std::vector known = knownSides({side}, names);
  if (!description.roundUp && (known.empty() || countIn(known[0]) % by != 0)) {
    throw Unsupported(fmt::format(
        "{} does not divide the range; if the kernel returns past the edge, add --round-up", by));
  }
  side = fmt::format("divide_up({}, {})", side, by);
}

void giveAnItemToEachElement(Launch& launch, const Description& description, const Names& names) {
  if (worksInGroups(launch, description))
    throw Unsupported("it is not safe with barriers or local memory");
  Expressions sides = std::ranges::max(description.buffers, {}, [&](const Buffer& each) {
                        return extentOf(each, names).count();
                      }).size;
  const std::size_t dimensions = launch.range.size();
  for (; sides.size() > dimensions; sides.pop_back())
    sides[sides.size() - 2] = fmt::format("({}) * ({})", sides[sides.size() - 2], sides.back());
  sides.resize(dimensions, "1");
  for (std::size_t i = 0; i < dimensions; ++i)
    launch.range[i] = fmt::format("round_up({}, local_{})", sides[i], std::string_view("xyz")[i]);
}

void rewriteLaunch(Launch& launch, Description& description, const Configuration& configuration,
                   Size frame) {
  const Rewrite rewrite = rewriteOf(configuration).value();
  const Names names = namesFor(frame, configuration);
  if (rewrite.regroups) freeGroupOf(launch, description.source);
  if (rewrite.constants)
    makeConstants(launch, description.source,
                  constantsOf(launch, description, configuration, frame));
  if (rewrite.itemForEachElement) giveAnItemToEachElement(launch, description, names);
  if (rewrite.hasSeveralPixels()) {
    description.source = withSeveralPixels(launch, description, rewrite);
    divideSide(launch.range[0], rewrite.across, description, names);
    divideSide(launch.range[launch.range.size() > 1 ? 1 : 0], rewrite.down, description, names);
  }
  for (std::size_t i = 0; i < launch.range.size(); ++i) {
    const int doublings = rewrite.doublings.at(i);
    if (doublings == 0) continue;
    launch.range[i] = fmt::format(
        "round_up({}, local_{})",
        doublings > 0 ? fmt::format("({}) * {}", launch.range[i], 1 << doublings)
                      : fmt::format("divide_up({}, {})", launch.range[i], 1 << -doublings),
        std::string_view("xyz")[i]);
  }
}

void checkFound(const Description& description) {
  const SourceText text(description.source);
  std::set<std::string> kernels;
  for (const Launch& launch : description.launches) {
    if (text.definitionsOf(launch.kernel).empty()) throw Unsupported("a macro writes the kernel");
    if (!kernels.insert(launch.kernel).second) throw Unsupported("one kernel is launched twice");
  }
}

}  // namespace

Description rewritten(Description description, const Configuration& configuration, Size frame) {
  const Rewrite rewrite = rewriteOf(configuration).value();
  if (rewrite.constants || rewrite.hasSeveralPixels()) checkFound(description);
  for (const Launch& launch : description.launches) {
    if (rewrite.hasSeveralPixels()) checkAlone(launch, description);
  }
  if (rewrite.swapsAxes) {
    description.source = withAxesSwapped(description);
    std::ranges::for_each(description.launches, swapAxes);
    std::ranges::for_each(description.reference, swapAxes);
  }
  if (const auto& option = rewrite.option) {
    description.options =
        fmt::format("{} -D{}={}", withoutDefine(description.options, option->name), option->name,
                    option->value);
  }
  for (Launch& launch : description.launches)
    rewriteLaunch(launch, description, configuration, frame);
  description.fixedSize = description.fixedSize || rewrite.constants ||
                          (rewrite.hasSeveralPixels() && !description.roundUp);
  return description;
}

std::vector<Define> constantsOf(const Launch& launch, const Description& description,
                                const Configuration& configuration, Size frame) {
  const SourceText text(description.source);
  const std::vector definitions = text.definitionsOf(launch.kernel);
  std::vector<Define> constants;
  for (const Argument& argument : launch.arguments) {
    const Parameter& parameter = argument.parameter;
    const bool integer = parameter.kind == ArgumentKind::value && parameter.type &&
                         parameter.type->lanes == 1 && !isFloat(parameter.type->scalar);
    const auto hasIt = [&](const KernelDefinition& kernel) {
      return parameterNamed(parameter.name, text, kernel).has_value();
    };
    if (!integer || argument.value.find("local_") != std::string::npos || definitions.empty() ||
        !std::ranges::all_of(definitions, hasIt))
      continue;
    constants.push_back(
        {parameter.name,
         spellValue(parameter.type, bytesOf(argument, namesFor(frame, configuration)))});
  }
  return constants;
}

bool loopsOverItsData(const Launch& launch, const Description& description) {
  return uses(launch, description, names("get_global_size", "get_num_groups")) &&
         uses(launch, description, names("for", "while"));
}

bool knowsItsGroup(const Launch& launch, const Description& description) {
  return worksInGroups(launch, description) ||
         uses(launch, description,
              names("get_local_", "get_group_id", "get_num_", "get_enqueued_", "get_sub_group"));
}

bool requiresAGroup(const Launch& launch, const Description& description) {
  return launch.requiresGroup || uses(launch, description, names(requiredGroupWord));
}

void freeGroupOf(Launch& launch, std::string& source) {
  SourceText text(source);
  for (const KernelDefinition& kernel : text.definitionsOf(launch.kernel)) {
    for (std::size_t i = kernel.start; i < kernel.body; ++i) {
      if (text.word(i) != requiredGroupWord) continue;
      const std::size_t end = text.closerOf(i + 1);
      const bool alone = i >= 3 && text.word(i - 1) == "(" && text.word(end + 1) == ")";
      const auto [first, last] = alone ? std::pair(i - 3, end + 2) : std::pair(i, end);
      const auto lines = std::ranges::count(text.between(first, last), '\n');
      text.replace(first, last, std::string(static_cast<std::size_t>(lines), '\n'));
      launch.requiresGroup = false;
    }
  }
  source = text.changed();
  launch.local.clear();
}

std::vector<Define> definesIn(std::string_view options) {
  std::vector<Define> defines;
  for (const std::string& each : splitOptions(options, "-D").values) {
    if (const auto equals = each.find('='); equals != std::string::npos)
      defines.push_back({each.substr(0, equals), each.substr(equals + 1)});
  }
  return defines;
}

std::string withoutDefine(std::string_view options, std::string_view name) {
  auto [defines, rest] = splitOptions(options, "-D");
  for (const std::string& each : defines) {
    if (each.substr(0, each.find('=')) != name) rest += (rest.empty() ? "-D" : " -D") + each;
  }
  return rest;
}

}  // namespace clferry::user
