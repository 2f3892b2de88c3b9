#pragma once

#include <cstdint>

namespace clferry {

enum class Stream : std::uint8_t { input, output, error };

bool isTerminal(Stream stream);

/// While it lives, Ctrl+C, a closed terminal or a polite kill is noted and does not end the
/// process. There can be one at a time.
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
