#pragma once

#include <cstdint>

namespace clferry {

enum class Stream : std::uint8_t { input, output, error };

bool isTerminal(Stream stream);

/// From here on a closed pipe does not end the process, and no file that it opens can take the
/// place of a standard stream that came closed. Call it first.
void outliveStreams();

/// Whether the descriptor is a pipe that nobody reads any more, or a terminal that has closed.
bool readerHasGone(int descriptor);

/// While it lives, Ctrl+C, a closed terminal or a polite kill is noted and does not end the
/// process. A signal that came ignored, as under nohup, stays so. There can be one at a time.
class Interruption {
 public:
  Interruption();
  ~Interruption();
  Interruption(const Interruption&) = delete;
  Interruption& operator=(const Interruption&) = delete;

  /// Once true, it is true for the rest of the process.
  [[nodiscard]] bool happened() const;
};

}  // namespace clferry
