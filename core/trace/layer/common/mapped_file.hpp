#pragma once

#include <atomic>
#include <cstdint>
#include <span>
#include <string>

namespace clferry::layer {

/// The trace file, in the program's address space. It is mapped a window at a time, so it takes
/// little more of that than it has used. If the file is cut short, what is written goes nowhere.
/// A process has one at most.
class MappedFile {
 public:
  explicit MappedFile(std::string path);

  /// The chunk at that place, for which room is made on the disk. Empty if there is none.
  std::span<std::byte> chunkAt(std::uint64_t place);

 private:
  std::string path_;
  std::uint64_t identity_ = 0;
};

}  // namespace clferry::layer
