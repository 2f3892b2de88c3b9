#include "core/user_kernel/planning/fixed_size.hpp"

#include <cmath>

#include "core/base/errors.hpp"
#include "core/user_kernel/description/argument_values.hpp"
#include "core/user_kernel/description/geometry.hpp"

namespace clferry::user {
namespace {

/// Such as a side, a row's bytes, or the number of pixels.
bool followsFrom(Size frame, Number number) {
  const auto multiple = [&](std::uint32_t side) {
    return side > 1 && number >= side && std::fmod(number, side) == 0;
  };
  return multiple(frame.width) || multiple(frame.height) ||
         (frame.isVolume() && number == frame.depth);
}

/// The whole numbers among the text's values that are the same for every frame.
std::vector<Number> constantsIn(const std::string& text, const Names& names) {
  std::vector<Number> numbers;
  try {
    for (const Value& value : evaluateList(text, names)) {
      if (value.form == Value::Form::constant && value.whole) numbers.push_back(value.number);
    }
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): it is no number.
  }
  return numbers;
}

std::vector<Number> constantsIn(const Argument& argument, const Names& names) {
  if (argument.parameter.kind != ArgumentKind::value) return {};
  if (!argument.value.starts_with(rawMark)) return constantsIn(argument.value, names);
  const std::vector bytes = bytesOf(argument, names);
  const StructLayout structure = argument.parameter.structure.value_or(StructLayout());
  std::vector<Number> numbers;
  for (const auto [offset, scalar] : structure.fields) {
    if (!isFloat(scalar))
      numbers.push_back(readScalar(scalar, std::span(bytes).subspan(offset), 0));
  }
  return numbers;
}

bool allConstant(const Expressions& sides, const Names& names) {
  return std::ranges::none_of(sides, [&](auto& side) { return constantsIn(side, names).empty(); });
}

bool isTied(const Buffer& buffer, Size frame, const Names& names) {
  if (!allConstant(buffer.size, names)) return buffer.start == Start::data;
  // A table or a histogram has a size of its own, but a result that is written whole has not.
  if (buffer.holds == Holds::frame || buffer.start == Start::frame) return true;
  if (buffer.holds == Holds::result && buffer.start == Start::nothing) return true;
  return buffer.start == Start::data && followsFrom(frame, extentOf(buffer, names).count());
}

}  // namespace

bool isTiedTo(Size frame, const KernelFile& file) {
  const Names names = namesFor(frame);
  std::vector<Number> given;
  for (const auto& [name, values] : file.defines) {
    if (values.size() == 1)
      std::ranges::copy(constantsIn(values[0], {}), std::back_inserter(given));
  }
  for (const Launch& launch : file.description.launches) {
    if (allConstant(launch.range, names)) return true;
    for (const std::string& side : launch.range)
      std::ranges::copy(constantsIn(side, names), std::back_inserter(given));
    for (const Argument& argument : launch.arguments)
      std::ranges::copy(constantsIn(argument, names), std::back_inserter(given));
  }
  return std::ranges::any_of(given, std::bind_front(followsFrom, frame)) ||
         std::ranges::any_of(file.description.buffers,
                             [&](const Buffer& each) { return isTied(each, frame, names); });
}

}  // namespace clferry::user
