#include "core/user_kernel/planning/configurations.hpp"

#include <QRegularExpression>
#include <cmath>

#include <fmt/format.h>

#include "core/base/errors.hpp"
#include "core/base/limits.hpp"
#include "core/user_kernel/description/geometry.hpp"

namespace clferry::user {
namespace {

using Sides = std::vector<std::size_t>;

void checkCount(std::size_t count) {
  if (count <= limits::configurations) return;
  throw InputError(fmt::format(
      "there would be over {} configurations, which is the limit; try fewer defines or local sizes",
      formatCount(limits::configurations)));
}

/// "16x16", "TILExTILE" or "64". A name may have an x of its own, so each is tried as the divide.
// NOLINTNEXTLINE(misc-no-recursion): at most three sides.
std::optional<Sides> sidesIn(const std::string& text, const Names& names, int most = 3) {
  const auto side = [&](const std::string& part) -> std::optional<std::size_t> {
    try {
      const std::size_t count = countIn(evaluateCount(part, names));
      return count <= limits::workGroup && !part.starts_with("0x") ? std::optional(count)
                                                                   : std::nullopt;
    } catch (const InputError&) {
      return std::nullopt;
    }
  };
  if (const auto only = side(text)) return Sides{*only};
  for (auto at = text.find('x'); most > 1 && at != std::string::npos; at = text.find('x', at + 1)) {
    const auto first = side(text.substr(0, at));
    auto rest = first ? sidesIn(text.substr(at + 1), names, most - 1) : std::nullopt;
    if (!rest) continue;
    rest->insert(rest->begin(), first.value());
    return rest;
  }
  return std::nullopt;
}

/// With as many sides as the launch's range.
Sides parseLocal(const std::string& text, const Launch& launch, const Names& names) {
  const std::size_t dimensions = launch.range.size();
  static const QRegularExpression capital(R"((?<=\d)\s*X\s*(?=\d))");
  checkLength(text);
  const std::string spelt =
      QString::fromStdString(text).replace("×", "x").replace(capital, "x").toStdString();
  auto sides = sidesIn(text, names);
  if (!sides) sides = sidesIn(spelt, names);
  if (!sides)
    throw InputError(fmt::format(
        "'{}' is not a local size; write one such as 16x16 or TILExTILE, or auto or driver", text));
  while (sides->size() > dimensions && sides->back() == 1) sides->pop_back();
  if (sides->size() > dimensions) {
    throw InputError(
        fmt::format("the local size {} has more sides than the range of '{}', which has {}; "
                    "give it as many",
                    text, launch.kernel, dimensions));
  }
  sides->resize(dimensions, 1);
  return *sides;
}

/// The divisor of `side` that is nearest to `wanted`, if any is within a factor of 1.5.
std::size_t divisorNear(std::size_t wanted, std::size_t side) {
  for (std::size_t away = 0; away <= wanted / 2; ++away) {
    if (away <= wanted / 3 && side % (wanted - away) == 0) return wanted - away;
    if (side % (wanted + away) == 0) return wanted + away;
  }
  return 0;
}

/// The likeliest first. Without `range`, which they would have to divide, they are powers of two.
std::vector<Sides> usualGroups(std::size_t dimensions, const Sides& range,
                               const DeviceInfo& device) {
  static const std::vector<Sides> lines{{256}, {64}, {128}, {32}, {512}, {1024}, {16}};
  static const std::vector<Sides> tiles{{16, 16}, {32, 8}, {64, 4},  {256, 1}, {8, 8},  {32, 4},
                                        {64, 1},  {16, 8}, {128, 2}, {32, 16}, {8, 32}, {32, 32},
                                        {128, 1}, {16, 4}, {4, 16},  {1024, 1}};
  std::vector<Sides> groups;
  for (Sides group : dimensions == 1 ? lines : tiles) {
    group.resize(dimensions, 1);
    std::size_t items = 1;
    for (std::size_t i = 0; i < dimensions; ++i) {
      if (!range.empty()) group[i] = divisorNear(group[i], range[i]);
      items *= i < 2 && group[i] > device.maxWorkItems.at(i) ? 0 : group[i];
    }
    if (items > 0 && items <= device.maxWorkGroup) groups.push_back(group);
  }
  return groups;
}

/// The first tuned launch's range. None if a range or an argument needs to know the local size.
std::optional<Sides> rangeWithoutGroups(const Description& description,
                                        const Configuration& defines, Size frame) {
  std::optional<Sides> first;
  for (const Launch& launch : description.launches) {
    if (!launch.local.empty()) continue;
    try {
      const Geometry geometry = geometryOf(launch, description, defines, frame);
      for (const auto& [parameter, value] : launch.arguments) {
        if (value.find("local_") != std::string::npos && description.buffer(value) == nullptr)
          evaluateList(value, geometry.names);
      }
      if (!first) first = countsIn(geometry.range);
    } catch (const InputError&) {
      return std::nullopt;
    }
  }
  return first;
}

Sides dividedRange(const Launch& launch, const Description& description,
                   const Configuration& defines, Size frame) {
  if (description.roundUp) return {};
  try {
    return countsIn(geometryOf(launch, description, defines, frame).range);
  } catch (const InputError&) {
    return {};
  }
}

std::vector<Sides> localsFor(const KernelFile& file, const Configuration& defines, Size frame,
                             const DeviceInfo& device, std::size_t mostUsual) {
  const Description& description = file.description;
  const auto tuned =
      std::ranges::find_if(description.launches, [](auto& each) { return each.local.empty(); });
  if (tuned == description.launches.end()) return {{}};
  const std::size_t dimensions = tuned->range.size();
  const bool required = std::ranges::all_of(description.launches, [](const Launch& each) {
    return !each.local.empty() || each.requiresGroup;
  });
  if (required && file.locals.empty()) return {{}};
  std::vector<Sides> locals;
  const auto add = [&](const Sides& sides) {
    if (std::ranges::count(locals, sides) == 0) locals.push_back(sides);
  };
  // Local memory is laid out for certain groups, so where the user names those, no others will do.
  const bool named =
      !file.locals.empty() && std::ranges::any_of(description.launches, [](const Launch& each) {
        return each.local.empty() && (each.usesLocalMemory || each.requiresGroup);
      });
  if (!file.baseline.empty()) {
    add(file.baseline == "driver" ? Sides()
                                  : parseLocal(file.baseline, *tuned, namesFor(frame, defines)));
  }
  if (!named && rangeWithoutGroups(description, defines, frame)) add({});
  for (const std::string& text :
       file.locals.empty() ? std::vector<std::string>{"auto"} : file.locals) {
    const QString word = QString::fromStdString(text).trimmed().toLower();
    if (word == "driver") {
      add({});
    } else if (word == "auto") {
      auto usual =
          usualGroups(dimensions, dividedRange(*tuned, description, defines, frame), device);
      usual.resize(std::min(usual.size(), mostUsual));
      std::ranges::for_each(usual, add);
    } else {
      add(parseLocal(text, *tuned, namesFor(frame, defines)));
    }
  }
  if (locals.empty()) locals.emplace_back(dimensions, 1);
  return locals;
}

}  // namespace

std::vector<Configuration> defineSetsOf(const KernelFile& file) {
  std::vector<Configuration> sets(1);
  for (const auto& [name, values] : file.defines) {
    checkCount(sets.size() * values.size());
    std::vector<Configuration> product;
    for (const Configuration& before : sets) {
      for (const std::string& value : values)
        product.emplace_back(before).defines.push_back({name, value});
    }
    sets = std::move(product);
  }
  return sets;
}

std::vector<Configuration> configurationsOf(const KernelFile& file, Size frame,
                                            const DeviceInfo& device) {
  const std::vector sets = defineSetsOf(file);
  // Many defines leave time for fewer of the usual groups.
  const std::size_t mostUsual = std::max<std::size_t>(128 / sets.size(), 3);
  std::multimap<std::size_t, Configuration> byTurn;
  for (const Configuration& set : sets) {
    for (std::size_t turn = 0; const Sides& local : localsFor(file, set, frame, device, mostUsual))
      byTurn.emplace(turn++, Configuration{local, set.defines});
    checkCount(byTurn.size());
  }
  std::vector<Configuration> all;
  for (auto& [turn, configuration] : byTurn) all.push_back(std::move(configuration));
  return all;
}

std::vector<std::size_t> firstNamedGroup(const KernelFile& file, const Configuration& defines,
                                         Size frame) {
  const auto& launches = file.description.launches;
  const auto tuned = std::ranges::find_if(launches, [](auto& each) { return each.local.empty(); });
  if (file.locals.empty() || tuned == launches.end()) return {};
  const QString word = QString::fromStdString(file.locals.front()).trimmed().toLower();
  if (word == "auto" || word == "driver") return {};
  return parseLocal(file.locals.front(), *tuned, namesFor(frame, defines));
}

std::string labelOf(const Configuration& configuration, const Description& description) {
  const bool driverChooses = std::ranges::any_of(description.launches, [](const Launch& each) {
    return each.local.empty() && !each.requiresGroup;
  });
  std::string label = describeSides(configuration.local);
  if (label.empty() && driverChooses) label = "Driver's choice";
  const std::string defines = definesOf(configuration);
  if (!defines.empty()) label += (label.empty() ? "" : ", ") + defines;
  return label.empty() ? "As written" : label;
}

}  // namespace clferry::user
