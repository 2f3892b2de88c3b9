#pragma once

#include <QFile>
#include <optional>
#include <span>
#include <vector>

#include "core/trace/layer/process_memory.hpp"

namespace clferry::trace {

/// Enough of a thread's state to unwind its stack.
struct Snapshot {
  Address instruction = 0;
  Address stackPointer = 0;
  std::optional<Address> framePointer{};
  std::vector<std::byte> stack{};  ///< From its pointer up. The rest is read as it is now.

  bool operator==(const Snapshot&) const = default;
};

/// Finds where a native thread is, and neither stops nor signals it. Linux says where a sleeping
/// one is, and its performance events sample a running one.
class ThreadProbe {
 public:
  ThreadProbe(pid_t process, pid_t thread);
  ~ThreadProbe();
  Q_DISABLE_COPY_MOVE(ThreadProbe)

  /// Nothing if that is not known.
  std::optional<Snapshot> look();
  [[nodiscard]] bool hasEnded() const { return ended_; }
  [[nodiscard]] bool seesRunning() const { return !ring_.empty(); }

 private:
  void takeSamples();

  QFile state_;
  std::span<std::byte> ring_;
  std::optional<Snapshot> lastRunning_;
  bool ended_ = false;
};

}  // namespace clferry::trace
