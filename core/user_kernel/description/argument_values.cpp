#include "core/user_kernel/description/argument_values.hpp"

#include <charconv>
#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/base/errors.hpp"
#include "core/base/wording.hpp"

namespace clferry::user {
namespace {

std::vector<std::byte> parseHexadecimal(std::string_view digits) {
  std::vector<std::byte> bytes;
  for (; digits.size() >= 2; digits.remove_prefix(2)) {
    std::uint8_t value = 0;
    if (std::from_chars(digits.begin(), digits.begin() + 2, value, 16).ptr != digits.begin() + 2)
      break;
    bytes.push_back(std::byte{value});
  }
  if (digits.empty() && !bytes.empty()) return bytes;
  throw InputError("write two hexadecimal digits for each byte, such as \"bytes 2a000000\"");
}

}  // namespace

std::optional<std::size_t> sizeOf(const Parameter& parameter) {
  if (parameter.type) return parameter.type->bytes();
  return parameter.structure ? std::optional(parameter.structure->bytes) : std::nullopt;
}

std::string zerosFor(const Parameter& parameter) {
  return std::string(rawMark) + std::string(2 * sizeOf(parameter).value_or(4), '0');
}

std::vector<Value> lanesOf(std::string_view text, Element type, const Names& names) {
  std::vector values = evaluateList(text, names);
  if (values.size() == 1) values.resize(type.lanes, Value(values.front()));
  if (values.size() == type.lanes) return values;
  throw InputError(fmt::format("'{}' has {} values, and a {} takes {}", text, values.size(),
                               describe(type), type.lanes));
}

std::vector<std::byte> bytesOf(const Argument& argument, const Names& names) {
  const auto& [parameter, text] = argument;
  if (text.starts_with(rawMark)) {
    std::vector bytes = parseHexadecimal(text.substr(rawMark.size()));
    const std::size_t size = sizeOf(parameter).value_or(bytes.size());
    if (bytes.size() == size) return bytes;
    throw InputError(fmt::format("the type '{}' takes {}, not {}; give them all, padding included",
                                 parameter.typeName, countOf(size, "byte"), bytes.size()));
  }
  if (!parameter.type) {
    throw InputError(fmt::format("the type '{}' is no number; give its bytes, such as \"{}\"",
                                 parameter.typeName, zerosFor(parameter)));
  }
  std::vector<std::byte> bytes(parameter.type->bytes());
  for (std::size_t lane = 0; const Value& value : lanesOf(text, *parameter.type, names))
    writeScalar(parameter.type->scalar, bytes, lane++, value.number);
  return bytes;
}

std::string spellValue(std::optional<Element> type, std::span<const std::byte> bytes) {
  if (type && type->bytes() == bytes.size()) {
    std::vector<std::string> lanes(type->lanes);
    for (std::size_t lane = 0; lane < lanes.size(); ++lane)
      lanes[lane] = formatScalar(type->scalar, readScalar(type->scalar, bytes, lane));
    const std::string text = fmt::to_string(fmt::join(lanes, ", "));
    // Infinities, NaNs and the sign of a zero have no expression.
    const bool plain = text.find('n') == std::string::npos &&
                       std::ranges::equal(bytesOf({{.name{}, .type = type}, text}, {}), bytes);
    if (plain) return text;
  }
  return fmt::format("{}{:02x}", rawMark, fmt::join(bytes, ""));
}

Sampler parseSampler(const std::string& text) {
  Sampler sampler;
  std::istringstream words(text);
  for (std::string word; words >> word;) {
    if (const auto addressing = fromName<Addressing>(word)) {
      sampler.addressing = *addressing;
    } else if (word == "normalized") {
      sampler.normalized = true;
    } else if (word == "linear" || word == "nearest") {
      sampler.linear = word == "linear";
    } else {
      throw InputError(fmt::format(
          "a sampler cannot be '{}'; write nearest or linear, and perhaps normalized or one of {}",
          word, nameList<Addressing>()));
    }
  }
  return sampler;
}

std::string describe(Sampler sampler) {
  return fmt::format("{}{} {}", sampler.normalized ? "normalized " : "", name(sampler.addressing),
                     sampler.linear ? "linear" : "nearest");
}

}  // namespace clferry::user
