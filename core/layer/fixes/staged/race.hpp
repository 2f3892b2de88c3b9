#pragma once

#include <bit>
#include <map>
#include <mutex>

#include "core/base/direction.hpp"
#include "core/staging/transfer_choice.hpp"

namespace clferry::layer::staged {

/// Learns from a program's own transfers whether staging beats the driver, for each direction and
/// each doubling of the size.
class Race {
 public:
  /// From here on the driver's one thread is always far slower, and a trial of it would cost much.
  static constexpr Bytes alwaysStaged = Bytes{64} << 20;

  struct Turn {
    Direction direction = Direction::up;
    Bytes bytes = 0;
    bool staged = true;
    bool timed = false;  ///< Whether `record` wants its time.
  };

  [[nodiscard]] Turn next(Direction direction, Bytes bytes) {
    if (bytes >= alwaysStaged) return {direction, bytes};
    const std::scoped_lock lock(mutex_);
    const TransferChoice& choice = choiceFor(direction, bytes);
    return {direction, bytes, choice.way() != 0, !choice.settled()};
  }

  void record(Turn turn, Nanos time) {
    const std::scoped_lock lock(mutex_);
    TransferChoice& choice = choiceFor(turn.direction, turn.bytes);
    // Another thread's transfer may have taken this turn.
    if (turn.staged != (choice.way() != 0)) return;
    const double share =
        static_cast<double>(turn.bytes) / static_cast<double>(std::bit_floor(turn.bytes));
    choice.record(std::chrono::duration_cast<Nanos>(time / share));
  }

 private:
  TransferChoice& choiceFor(Direction direction, Bytes bytes) {
    return choices_.try_emplace({direction, std::bit_floor(bytes)}, 2).first->second;
  }

  std::mutex mutex_;
  std::map<std::pair<Direction, Bytes>, TransferChoice> choices_;
};

}  // namespace clferry::layer::staged
