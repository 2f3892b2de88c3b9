#include "core/user_kernel/description/geometry.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/base/errors.hpp"

namespace clferry::user {
namespace {

std::vector<Value> evaluateCounts(const Expressions& texts, const Names& names, Number least = 1) {
  std::vector<Value> values;
  for (const std::string& text : texts) values.push_back(evaluateCount(text, names, least));
  return values;
}

/// With as many sides as the range has. Empty if it has more that are not 1.
std::vector<std::size_t> fittedTo(std::size_t dimensions, std::vector<std::size_t> sides) {
  while (sides.size() > dimensions && sides.back() == 1) sides.pop_back();
  if (sides.empty() || sides.size() > dimensions) return {};
  sides.resize(dimensions, 1);
  return sides;
}

}  // namespace

Names namesFor(Size frame, const Configuration& configuration) {
  Names names{{"width", variableOf("width", frame.width)},
              {"height", variableOf("height", frame.height)},
              {"depth", frame.isVolume() ? variableOf("depth", frame.depth) : constantOf(1)}};
  for (const auto& [name, value] : configuration.defines) {
    try {
      names.emplace(name, evaluate(value, {}));
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): a define may be any text.
    }
  }
  return names;
}

Size Extent::size() const {
  const auto side = [](const Value& value) { return static_cast<std::uint32_t>(countIn(value)); };
  return {side(across), side(down), side(deep)};
}

Shape Extent::shape() const {
  if (const auto pixel = pixelOf(type)) return {size(), *pixel};
  return {{static_cast<std::uint32_t>(rowBytes()), size().height, size().depth}, PixelType::u8};
}

Extent extentOf(const Buffer& buffer, const Names& names) {
  std::vector sides = evaluateCounts(buffer.size, names);
  sides.resize(3, constantOf(1));
  Extent extent{sides[0], sides[1], sides[2], buffer.type.value(), structureOf(*buffer.type)};
  if (sides[0].number * sides[1].number * sides[2].number * extent.type.bytes() > largestBuffer) {
    throw InputError(fmt::format(
        "'{}' would take 4 GiB or more, which is the limit; make it smaller", buffer.name));
  }
  const auto& structure = buffer.structure;
  if (structure && !structure->fields.empty() && extent.bytes() % structure->bytes == 0)
    extent.structure = *structure;
  return extent;
}

void checkRange(std::span<const Value> range) {
  Number items = 1;
  for (const Value& side : range) items *= side.number;
  if (items <= UINT32_MAX) return;
  throw InputError(
      fmt::format("a range of {} has 2^32 work-items or more, which is the limit; make it smaller",
                  describeSides(countsIn(range))));
}

std::vector<Value> knownSides(const Expressions& range, const Names& names) {
  std::vector<Value> sides;
  for (const std::string& side : range) {
    try {
      sides.push_back(evaluateCount(side, names));
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): it may have other names.
    }
  }
  return sides;
}

Geometry geometryOf(const Launch& launch, const Description& description,
                    const Configuration& configuration, Size frame,
                    std::span<const std::size_t> required) {
  Geometry geometry{{}, {}, {}, namesFor(frame, configuration)};
  const std::size_t dimensions = launch.range.size();
  const std::vector demanded = fittedTo(dimensions, {required.begin(), required.end()});
  std::vector<std::size_t>& local = geometry.local;
  local = fittedTo(dimensions, launch.local.empty()
                                   ? configuration.local
                                   : countsIn(evaluateCounts(launch.local, geometry.names)));
  if (local.empty()) local = demanded;
  if (!demanded.empty() && local != demanded)
    throw Unsupported("the kernel requires groups of " + describeSides(demanded));
  for (std::size_t i = 0; i < 3 && !local.empty(); ++i) {
    geometry.names.insert_or_assign(fmt::format("local_{}", std::string_view("xyz")[i]),
                                    constantOf(i < local.size() ? local[i] : 1));
  }
  geometry.range = evaluateCounts(launch.range, geometry.names);
  geometry.offset = evaluateCounts(launch.offset, geometry.names, 0);
  for (std::size_t i = 0; i < local.size(); ++i) {
    if (description.roundUp) geometry.range[i] = roundedUp(geometry.range[i], constantOf(local[i]));
    if (countIn(geometry.range[i]) % local[i] == 0) continue;
    throw Unsupported(fmt::format(
        "groups of {} do not divide the range of {}; if the kernel returns past the edge, add "
        "--round-up",
        describeSides(local), describeSides(countsIn(geometry.range))));
  }
  checkRange(geometry.range);
  return geometry;
}

std::string groupParameter(std::size_t launch, std::size_t dimension) {
  return fmt::format("launch-{}-local-{}", launch + 1, std::string_view("xyz-").at(dimension));
}

std::vector<std::size_t> launchedGroup(const std::map<std::string, std::uint64_t>& parameters,
                                       std::size_t launch) {
  std::vector<std::size_t> sides;
  while (parameters.contains(groupParameter(launch, sides.size())))
    sides.push_back(parameters.at(groupParameter(launch, sides.size())));
  return sides;
}

std::string describeSides(std::span<const std::size_t> sides) {
  return fmt::to_string(fmt::join(sides, "×"));
}

std::vector<std::size_t> countsIn(std::span<const Value> values) {
  std::vector<std::size_t> counts(values.size());
  std::ranges::transform(values, counts.begin(), countIn);
  return counts;
}

}  // namespace clferry::user
