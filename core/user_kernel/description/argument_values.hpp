#pragma once

#include "core/user_kernel/description/description.hpp"
#include "core/user_kernel/description/expression.hpp"

// What the text of an argument means. The readers throw InputError.
namespace clferry::user {

/// Stands for a buffer that the kernel is not given.
inline constexpr std::string_view nullBuffer = "null";

/// Opens a value that is given as its bytes, in hexadecimal.
inline constexpr std::string_view rawMark = "bytes ";

/// Of its value, or of what it points to. None if the compiler would not say.
std::optional<std::size_t> sizeOf(const Parameter& parameter);
/// As many bytes of zero as it takes, as they would be typed.
std::string zerosFor(const Parameter& parameter);

/// A value for each lane, or one for all of them.
std::vector<Value> lanesOf(std::string_view text, Element type, const Names& names);

/// What clSetKernelArg is given for a value.
std::vector<std::byte> bytesOf(const Argument& argument, const Names& names);
/// The reverse: the text that gives exactly these bytes.
std::string spellValue(std::optional<Element> type, std::span<const std::byte> bytes);

/// In the order of OpenCL's constants.
enum class Addressing : std::uint8_t { none, clampToEdge, clamp, repeat, mirroredRepeat };
constexpr auto namesOf(Addressing) {
  return names("none", "clamp-to-edge", "clamp", "repeat", "mirrored-repeat");
}

struct Sampler {
  bool normalized = false;
  Addressing addressing = Addressing::clampToEdge;
  bool linear = false;
};

/// Of words such as "normalized repeat linear".
Sampler parseSampler(const std::string& text);
std::string describe(Sampler sampler);

}  // namespace clferry::user
