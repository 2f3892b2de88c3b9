#pragma once

#include <array>
#include <functional>

#include "core/trace/layer/process_memory.hpp"

// Where CPython keeps what a stack is made of. The layer and the sampler both read it, since
// Python's own functions for that need the interpreter's lock.
namespace clferry::trace::python {

/// Offsets in bytes, for 64 bits. The defaults are those of 3.9.
struct Layout {
  int minor = 9;
  Address runtime = 0;   ///< `_PyRuntime`
  Address codeType = 0;  ///< `PyCode_Type`

  std::size_t firstInterpreter = 32;
  std::size_t nextInterpreter = 0;
  std::size_t firstThread = 8;
  std::size_t nextThread = 8;
  std::size_t frame = 24;
  /// In 3.11 and 3.12, `frame` leads to a structure that has the frame here.
  std::optional<std::size_t> frameWithin{};

  // In a frame.
  std::size_t caller = 24;
  std::size_t code = 32;
  std::size_t instruction = 104;  ///< An index before 3.11, and then an address.

  // In a code object.
  std::size_t file = 104;
  std::size_t name = 112;
  std::size_t lineTable = 120;
  std::size_t firstLine = 40;
  std::size_t instructions = 0;

  // Where a string's characters start.
  std::size_t asciiText = 48;
  std::size_t otherText = 72;
};

/// The most that is read of a frame or of a code object.
inline constexpr std::size_t longestObject = 256;

/// From 3.13 the runtime starts with a table of offsets, whose own order is fixed for a version.
inline std::optional<Layout> describedLayout(Layout layout, const ProcessMemory& memory) {
  const auto table = memory.at<std::array<std::size_t, 49>>(layout.runtime);
  if (!table || std::memcmp(table->data(), "xdebugpy", 8) != 0) return std::nullopt;
  if (const bool freeThreaded = table->at(2) != 0; freeThreaded) return std::nullopt;
  const auto entry = [&](std::size_t in13, std::size_t in14) {
    return table->at(layout.minor == 13 ? in13 : in14);
  };
  layout.firstInterpreter = entry(5, 5);
  layout.nextInterpreter = entry(8, 8);
  layout.firstThread = entry(9, 9);
  layout.nextThread = entry(21, 24);
  layout.frame = entry(23, 26);
  layout.caller = entry(29, 32);
  layout.code = entry(30, 33);
  layout.instruction = entry(31, 34);
  layout.file = entry(35, 40);
  layout.name = entry(37, 42);
  layout.lineTable = entry(38, 43);
  layout.firstLine = entry(39, 44);
  layout.instructions = entry(43, 48);
  for (const std::size_t offset : {layout.caller, layout.code, layout.instruction, layout.file,
                                   layout.name, layout.lineTable, layout.firstLine}) {
    if (offset > longestObject - sizeof(Address)) return std::nullopt;
  }
  return layout;
}

/// `find` gives a symbol's address, or 0. Nothing unless it is CPython 3.9 to 3.14, with its lock.
inline std::optional<Layout> layoutOf(const std::function<Address(const char*)>& find,
                                      const ProcessMemory& memory) {
  Layout layout{.runtime = find("_PyRuntime"), .codeType = find("PyCode_Type")};
  if (sizeof(Address) != 8 || layout.runtime == 0 || layout.codeType == 0) return std::nullopt;
  if (const bool before39 = find("PyFrame_GetCode") == 0; before39) return std::nullopt;
  if (const Address version = find("Py_Version"); version != 0) {
    layout.minor = static_cast<int>(memory.at(version).value_or(0) >> 16U) - 0x300;
  } else if (find("Py_NewRef") != 0) {
    layout.minor = 10;
    layout.instruction = 96;
  }
  if (layout.minor < 9 || layout.minor > 14) return std::nullopt;
  // Before 3.13, a build that traces references gives each object a longer head.
  if (layout.minor < 13 && find("_Py_ForgetReference") != 0) return std::nullopt;
  if (layout.minor <= 10) return layout;
  if (layout.minor >= 12) {
    layout.asciiText = 40;
    layout.otherText = 56;
  }
  if (layout.minor >= 13) return describedLayout(layout, memory);
  const auto entry = [&](std::size_t in11, std::size_t in12) {
    return layout.minor == 11 ? in11 : in12;
  };
  layout.firstInterpreter = 40;
  layout.firstThread = entry(16, 72);
  layout.frame = 56;
  layout.frameWithin = entry(8, 0);
  layout.caller = entry(48, 8);
  layout.code = entry(32, 0);
  layout.instruction = 56;
  layout.file = 112;
  layout.name = 128;
  layout.lineTable = 136;
  layout.firstLine = entry(72, 68);
  layout.instructions = entry(184, 192);
  return layout;
}

}  // namespace clferry::trace::python
