#pragma once

#include <limits>
#include <unordered_map>

#include "core/trace/index/spans.hpp"
#include "core/trace/trace.hpp"

namespace clferry::trace {

/// Of a call, in `Trace::calls`.
using Place = std::uint32_t;
inline constexpr Place nowhere = std::numeric_limits<Place>::max();

/// What a call put in a queue. A call that only waits has the members that say for what.
struct Command {
  enum class Timing : std::uint8_t {
    none,  ///< It takes no time on the device.
    stamped,
    estimated,  ///< From the last stamps of its series, or from its neighbours'.
    unknown,    ///< It ran at some time within the span.
  };

  Span span{};
  Nanos length{};   ///< On the device. An estimate may be longer than the room for its span.
  Nanos ready{};    ///< It had been enqueued, and all that it waited for had ended.
  Nanos endedBy{};  ///< For certain.
  /// The last to end of the commands and user events that it waited for, unless all had ended
  /// before its call. A user event's place is that of the call that set it.
  Place after = nowhere;
  Timing timing = Timing::none;
  bool awaitsUnseen = false;  ///< It also waited for something that the trace does not hold.

  [[nodiscard]] bool timed() const {
    return timing == Timing::stamped || timing == Timing::estimated;
  }
};

/// Of a buffer or an image.
struct Life {
  Place made = nowhere;
  Place firstUsed = nowhere;  ///< By a command.
  Place released = nowhere;   ///< By the program, for the last time.
  Id whole = 0;               ///< The object whose bytes it shares, or its own id.
};

/// When each command ran and what it waited for, how long each object lived, and what may have
/// changed it. Nothing else works these out.
class Index {
 public:
  /// The trace must outlive it.
  explicit Index(const Trace& trace);

  [[nodiscard]] const Trace& trace() const { return *trace_; }
  [[nodiscard]] const Command& commandOf(std::size_t call) const { return commands_[call]; }
  /// Follows `after` from a command to the first that was not ready before this time, in few steps.
  [[nodiscard]] Place firstUnreadyAt(Place last, Nanos time) const;
  /// Nothing for an object that the layer did not see made.
  [[nodiscard]] std::optional<Life> lifeOf(Id object) const;
  /// From the start of the first call's command until the second call. Only a trace with contents
  /// can say no.
  [[nodiscard]] bool mayHaveChanged(Id object, std::size_t first, std::size_t second) const;

 private:
  struct Change {
    Place call = 0;
    Nanos allEndedBy{};  ///< It and those before it.
  };

  void findShortCuts();
  void findLives();
  void noteUse(Id object, Place call);
  void findChanges();
  void noteChange(Id object, Place call);

  const Trace* trace_;
  std::vector<Command> commands_;
  std::vector<Place> shortCuts_;  ///< To a command some way back along `after`.
  std::unordered_map<Id, Life> lives_;
  std::unordered_map<Id, std::vector<Change>> changes_;  ///< By whole objects. 0 stands for any.
};

/// For each call. See order.cpp.
std::vector<Command> commandsOf(const Trace& trace);

}  // namespace clferry::trace
