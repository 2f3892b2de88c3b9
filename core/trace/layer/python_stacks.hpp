#pragma once

#include <algorithm>
#include <map>
#include <ranges>
#include <unordered_map>

#include "core/trace/layer/format.hpp"
#include "core/trace/layer/python_objects.hpp"

namespace clferry::trace::python {

/// One frame, as the interpreter has it. Code may be freed and its address used again, so it is
/// known by its members.
struct Level {
  Address file = 0;
  Address name = 0;
  Address lineTable = 0;
  std::int32_t firstLine = 0;
  std::int32_t offset = 0;  ///< Of its instruction, in bytes.
  std::size_t tableHash = 0;

  bool operator==(const Level&) const = default;
};

/// The start of an object, which is read in one go and no further than its last member of use.
class Members {
 public:
  bool read(const ProcessMemory& memory, Address object, std::size_t last) {
    return memory.read(object, std::span(bytes_).first(last + sizeof(Address)));
  }

  template <class T = Address>
  [[nodiscard]] T at(std::size_t offset) const {
    T value{};
    std::memcpy(&value, &bytes_.at(offset), sizeof value);
    return value;
  }

 private:
  std::array<std::byte, longestObject> bytes_{};
};

/// Of its length and its first bytes.
inline std::size_t hashOfTable(Address table, const ProcessMemory& memory) {
  const std::size_t length = memory.at<std::size_t>(table + lengthOfBytes).value_or(0);
  std::array<char, 256> room{};
  const auto start = std::span(room).first(std::min(length, room.size()));
  if (!memory.read(table + contentsOfBytes, std::as_writable_bytes(start))) return 0;
  return length + std::hash<std::string_view>()({start.data(), start.size()});
}

/// Replaces `stack` with a thread's frames, the innermost first. False if they could not be read.
inline bool readStack(Address thread, const Layout& layout, const ProcessMemory& memory,
                      std::vector<Level>& stack) {
  constexpr std::size_t deepest = 200;
  constexpr std::size_t typeAt = 8;
  constexpr Address tags = 3;  // From 3.14.
  stack.clear();
  auto next = memory.at(thread + layout.frame);
  if (next && layout.frameWithin) next = memory.at(*next + *layout.frameWithin);
  if (!next) return false;
  Members frame;
  Members code;
  for (std::size_t depth = 0; *next != 0 && depth < deepest; ++depth) {
    if (!frame.read(memory, *next, std::max({layout.caller, layout.code, layout.instruction})))
      return false;
    next = frame.at(layout.caller);
    const Address its = frame.at(layout.code) & ~tags;
    if (its == 0) continue;
    if (!code.read(memory, its,
                   std::max({layout.file, layout.name, layout.lineTable, layout.firstLine})))
      return false;
    // Where C calls Python, there is a frame with no code.
    if (code.at(typeAt) != layout.codeType) continue;
    const std::int64_t offset =
        layout.minor <= 10
            ? std::int64_t{frame.at<std::int32_t>(layout.instruction)} * (layout.minor == 9 ? 1 : 2)
            : static_cast<std::int64_t>(frame.at(layout.instruction) - its - layout.instructions);
    stack.push_back({code.at(layout.file), code.at(layout.name), code.at(layout.lineTable),
                     code.at<std::int32_t>(layout.firstLine), static_cast<std::int32_t>(offset)});
    // A module's code is freed once it has run, and the next one's members may take its places.
    if (Level& level = stack.back(); level.firstLine <= 1)
      level.tableHash = hashOfTable(level.lineTable, memory);
  }
  return true;
}

/// Gives one process's stacks their ScriptFrames, each of which is recorded once.
class FrameIds {
 public:
  /// The innermost one's, or nothing if its names could not be read. `records` has `text` and
  /// `frame`, each of which adds a record and gives its id.
  std::optional<format::Id> idOf(std::span<const Level> stack, const Layout& layout,
                                 const ProcessMemory& memory, auto& records) {
    constexpr std::size_t mostKept = 1U << 17U;
    if (known_.size() > mostKept) known_.clear();
    format::Id caller = 0;
    for (const Level& level : std::views::reverse(stack)) {
      const Key key{level, caller};
      auto known = known_.find(key);
      if (known == known_.end()) {
        const auto id = add(key, layout, memory, records);
        if (!id) return std::nullopt;
        known = known_.emplace(key, *id).first;
      }
      caller = known->second;
    }
    return caller;
  }

 private:
  using Key = std::pair<Level, format::Id>;  ///< With its caller.
  struct Hash {
    std::size_t operator()(const Key& key) const {
      return key.first.lineTable * 31 + static_cast<std::size_t>(key.first.offset) +
             std::size_t{key.second} * 0x9E3779B1U;
    }
  };

  std::optional<format::Id> add(const Key& key, const Layout& layout, const ProcessMemory& memory,
                                auto& records) {
    const auto& [level, caller] = key;
    const auto file = stringAt(level.file, layout, memory);
    const auto name = stringAt(level.name, layout, memory);
    const auto table = bytesAt(level.lineTable, memory);
    if (!file || !name || !table) return std::nullopt;
    const auto idOfText = [&](const std::string& text) {
      format::Id& id = texts_[text];
      return id != 0 ? id : id = records.text(text);
    };
    const std::int64_t line = level.firstLine + linesDown(*table, level.offset, layout.minor);
    const format::ScriptFrame frame{.caller = caller,
                                    .file = idOfText(*file),
                                    .function = idOfText(*name),
                                    .line = static_cast<std::uint32_t>(line)};
    format::Id& id = frames_[{frame.caller, frame.file, frame.function, frame.line}];
    return id != 0 ? id : id = records.frame(frame);
  }

  std::unordered_map<Key, format::Id, Hash> known_;
  std::map<std::array<std::uint32_t, 4>, format::Id> frames_;
  std::unordered_map<std::string, format::Id> texts_;
};

}  // namespace clferry::trace::python
