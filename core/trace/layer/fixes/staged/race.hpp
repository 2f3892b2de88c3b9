#pragma once

#include <bit>
#include <map>
#include <mutex>

#include "core/base/direction.hpp"
#include "core/engine/staging/transfer_choice.hpp"

namespace clferry::layer::staged {

/// Learns from a program's own transfers whether staging beats the driver, for each direction and
/// each doubling of the size. The time is that of the call. So a call that need not block is staged
/// only if the whole transfer takes less than the driver spends before it returns.
class Race {
 public:
  /// From here on the driver's one thread is always far slower, and a trial of it would cost much.
  static constexpr Bytes alwaysStaged = Bytes{64} << 20;

  struct Call {
    Direction direction = Direction::up;
    bool blocking = true;
    Bytes bytes = 0;
  };

  struct Turn {
    Call call{};
    bool staged = true;
    bool timed = false;  ///< Whether `record` wants its time.
  };

  [[nodiscard]] Turn next(Call call) {
    if (call.blocking && call.bytes >= alwaysStaged) return {call};
    const std::scoped_lock lock(mutex_);
    const TransferChoice& choice = choiceFor(call);
    return {call, choice.way() != 0, !choice.settled()};
  }

  void record(Turn turn, Nanos time) {
    const std::scoped_lock lock(mutex_);
    TransferChoice& choice = choiceFor(turn.call);
    // Another thread's transfer may have taken this turn.
    if (turn.staged != (choice.way() != 0)) return;
    const double share =
        static_cast<double>(turn.call.bytes) / static_cast<double>(std::bit_floor(turn.call.bytes));
    choice.record(std::chrono::duration_cast<Nanos>(time / share));
  }

 private:
  TransferChoice& choiceFor(Call call) {
    return choices_.try_emplace({call.direction, call.blocking, std::bit_floor(call.bytes)}, 2)
        .first->second;
  }

  std::mutex mutex_;
  std::map<std::tuple<Direction, bool, Bytes>, TransferChoice> choices_;
};

}  // namespace clferry::layer::staged
