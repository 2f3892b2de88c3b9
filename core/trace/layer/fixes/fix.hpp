#pragma once

#include "core/trace/layer/common/trace_writer.hpp"

// A fix is a wrapper that makes the program faster, and changes nothing else that it can see.
namespace clferry::layer {

/// What a fix is given.
class FixRun {
 public:
  FixRun() = default;
  FixRun(std::string_view name, bool forced)
      : record_(writer().add(Lock(), format::Fix(), name)), forced_(forced) {}

  /// It is to act wherever that is safe, and not only where it gains.
  [[nodiscard]] bool forced() const { return forced_; }
  /// One more call that it has acted on.
  void count(std::uint64_t bytes) const {
    if (record_ == nullptr) return;
    addTo(record_->calls, 1);
    addTo(record_->bytes, bytes);
  }

 private:
  format::Fix* record_ = nullptr;
  bool forced_ = false;
};

struct Fix {
  std::string_view name;
  void (*wrap)(Table& table, FixRun run) = nullptr;
};

void stageTransfers(Table& table, FixRun run);
void reuseObjects(Table& table, FixRun run);
void reuseBuilds(Table& table, FixRun run);
void changeLaunches(Table& table, FixRun run);

/// The first is the nearest to the driver.
inline constexpr std::array fixes{
    Fix{"staged", stageTransfers},
    Fix{"pool", reuseObjects},
    Fix{"builds", reuseBuilds},
    Fix{"tuned", changeLaunches},
};

}  // namespace clferry::layer
