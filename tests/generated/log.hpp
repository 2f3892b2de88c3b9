#pragma once

#include <algorithm>
#include <atomic>
#include <span>
#include <string>

#include "tests/generated/handles.hpp"

namespace generated {

/// What one thread of a program has observed.
class Log {
 public:
  void begin(const char* step) {
    step_ = step;
    text_.append("  ").append(step).append("\n");
  }

  /// For what may differ between drivers, but not between runs.
  void note(std::string_view what, std::integral auto value) {
    text_.append("    ").append(what).append(" ").append(std::to_string(value)).append("\n");
  }

  /// For what the specification settles.
  void expect(std::string_view what, bool holds) {
    if (!holds) giveUp("in step '" + std::string(step_) + "': untrue that " + std::string(what));
    text_.append("    ").append(what).append("\n");
  }

  void expectBytes(const std::string& what, std::span<const std::uint8_t> seen,
                   std::span<const std::uint8_t> model) {
    if (!std::equal(seen.data(), seen.data() + seen.size(), model.data())) {
      const auto first = std::ranges::mismatch(seen, model).in1 - seen.begin();
      giveUp("as " + what + " is wrong from byte " + std::to_string(first) + " of " +
             std::to_string(seen.size()));
    }
    const void* data = seen.data();
    const auto* start = static_cast<const char*>(data);
    note(what, std::hash<std::string_view>()({start, seen.size()}));
  }

  [[nodiscard]] const std::string& text() const { return text_; }
  /// The watchdog may ask this from its own thread.
  [[nodiscard]] std::string step() const { return step_.load(); }

 private:
  std::atomic<const char*> step_ = "unused";
  std::string text_;
};

}  // namespace generated
