#pragma once

#include <string>
#include <vector>

#include "core/trace/layer/python_layout.hpp"

// CPython's strings and tables of lines. Any of these may have been freed, so no size is trusted.
namespace clferry::trace::python {

// Offsets in a `bytes` object.
inline constexpr std::size_t lengthOfBytes = 16;
inline constexpr std::size_t contentsOfBytes = 32;

/// A lone surrogate stands for a byte of a file's name that is not UTF-8.
inline void appendUtf8(std::string& text, std::uint32_t point) {
  if (point < 0x80 || (point >= 0xDC80 && point <= 0xDCFF)) {
    text += static_cast<char>(point & 0xFFU);
    return;
  }
  unsigned more = 1U + (point >= 0x800 ? 1U : 0U) + (point >= 0x10000 ? 1U : 0U);
  text += static_cast<char>((0xFF80U >> more | point >> (6 * more)) & 0xFFU);
  while (more-- > 0) text += static_cast<char>(0x80U | (point >> (6 * more) & 0x3FU));
}

inline std::optional<std::string> stringAt(Address string, const Layout& layout,
                                           const ProcessMemory& memory) {
  struct Start {
    std::uint64_t references, type, length, hash;
    std::uint8_t state;
  };
  constexpr std::uint64_t longest = 4096;
  const auto start = memory.at<Start>(string);
  if (!start || start->length > longest) return std::nullopt;
  const std::size_t width = start->state >> 2U & 7U;
  if (width != 1 && width != 2 && width != 4) return std::nullopt;
  // A subclass of `str` keeps its characters elsewhere.
  if (const bool compact = (start->state & 0x20U) != 0; !compact || start->length == 0) return "";
  const bool ascii = (start->state & 0x40U) != 0;
  std::vector<std::byte> bytes(start->length * width);
  if (!memory.read(string + (ascii ? layout.asciiText : layout.otherText), bytes))
    return std::nullopt;
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += width) {
    std::uint32_t point = 0;
    std::memcpy(&point, &bytes[at], width);
    appendUtf8(text, point);
  }
  return text;
}

inline std::optional<std::vector<std::uint8_t>> bytesAt(Address object,
                                                        const ProcessMemory& memory) {
  constexpr std::size_t longest = std::size_t{1} << 22U;
  const auto length = memory.at<std::size_t>(object + lengthOfBytes);
  if (!length || *length > longest) return std::nullopt;
  std::vector<std::uint8_t> bytes(*length);
  if (!bytes.empty() &&
      !memory.read(object + contentsOfBytes, std::as_writable_bytes(std::span(bytes))))
    return std::nullopt;
  return bytes;
}

/// Before 3.11, a table has pairs: so many bytes of code, and a step in lines.
inline std::int64_t linesDownInPairs(std::span<const std::uint8_t> table, std::int64_t offset,
                                     bool stepComesFirst) {
  constexpr int noLine = 128;
  std::int64_t lines = 0;
  for (; table.size() >= 2; table = table.subspan(2)) {
    offset -= table[0];
    if (offset < 0 && !stepComesFirst) break;
    if (table[1] != noLine || !stepComesFirst) lines += table[1] < 128 ? table[1] : table[1] - 256;
    if (offset < 0) break;
  }
  return lines;
}

/// Six bits in each byte, the lowest first. The lowest of all is the sign.
inline std::int64_t signedNumberAt(std::span<const std::uint8_t> bytes) {
  std::uint64_t number = 0;
  for (std::size_t i = 0; i < std::min<std::size_t>(bytes.size(), 6); ++i) {
    number |= std::uint64_t{bytes[i] & 63U} << (6 * i);
    if ((bytes[i] & 64U) == 0) break;
  }
  return static_cast<std::int64_t>(number >> 1U) * ((number & 1U) != 0 ? -1 : 1);
}

/// How far below its code's first line the instruction at that byte is. From 3.11, only an entry's
/// first byte has its top bit set, and that holds its form and its count of instructions.
inline std::int64_t linesDown(std::span<const std::uint8_t> table, std::int64_t offset, int minor) {
  if (minor <= 10) return linesDownInPairs(table, offset, minor == 10);
  std::int64_t lines = 0;
  for (std::size_t at = 0; at < table.size() && offset >= 0; ++at) {
    if (table[at] < 128) continue;
    const int form = table[at] / 8 % 16;
    if (form == 11 || form == 12) lines += form - 10;
    if (form == 13 || form == 14) lines += signedNumberAt(table.subspan(at + 1));
    offset -= std::int64_t{2} * (table[at] % 8 + 1);
  }
  return lines;
}

}  // namespace clferry::trace::python
