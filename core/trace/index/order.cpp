// When each command ran, and what it waited for.

#include "core/trace/index/index.hpp"

namespace clferry::trace {
namespace {

using Timing = Command::Timing;

bool isEnqueued(const Call& call) {
  using enum Action;
  return call.queue != 0 && call.error == 0 &&
         (call.runsKernels() || (call.isTransfer() && !call.createsCopy()) ||
          std::ranges::count(std::array{marker, barrier, check, unknown, release}, call.action) >
              0);
}

bool onlyOrders(const Call& call) {
  return call.action == Action::marker || call.action == Action::barrier;
}

bool onlyWaits(const Call& call) {
  return call.action == Action::wait || call.action == Action::idle;
}

/// From the last call to the first: what has been seen to end says that earlier commands had too.
void findEnds(const Trace& trace, std::vector<Command>& commands) {
  std::vector<Nanos> emptyBy(trace.queues.size(), trace.wall);
  std::unordered_map<Id, Nanos> awaitedUntil;
  for (std::size_t place = trace.calls.size(); place-- > 0;) {
    const Call& call = trace.calls[place];
    Nanos& bound = emptyBy.at(call.queue);
    if (call.action == Action::wait && call.returned && call.error == 0) {
      if (call.queue != 0) bound = std::min(bound, call.end);
      for (const Id event : trace.waitListOf(call)) awaitedUntil[event] = call.end;
    }
    if (!isEnqueued(call)) continue;
    Nanos ended = call.blocking ? std::min(bound, call.end) : bound;
    if (const auto wait = call.event == 0 ? decltype(awaitedUntil)::node_type()
                                          : awaitedUntil.extract(call.event))
      ended = std::min(ended, wait.mapped());
    const bool stamped = call.stamps && !onlyOrders(call);
    commands[place].endedBy = stamped ? call.stamps->high : std::max(ended, call.start);
    if (!trace.queues.at(call.queue).outOfOrder)
      bound = stamped ? std::min(bound, call.stamps->low) : commands[place].endedBy;
  }
}

/// From the first call to the last: what each waits for, and so when it can have begun.
class Linker {
 public:
  Linker(const Trace& trace, std::vector<Command>& commands)
      : trace_(&trace), commands_(&commands), queues_(trace.queues.size()) {
    // A user event is set after the calls that wait for it.
    for (Place place = 0; place < trace.calls.size(); ++place) {
      const Call& call = trace.calls[place];
      if (call.action != Action::signal || call.error != 0 || call.event == 0) continue;
      makers_[call.event] = place;
      commands[place] = {.span = {call.start, call.start}, .endedBy = call.start};
    }
  }

  void link(Place place) {
    const Call& call = trace_->calls[place];
    if (!onlyWaits(call) && !isEnqueued(call)) return;
    Command& command = (*commands_)[place];
    QueueState& queue = queues_.at(call.queue);
    const bool awaitsAll = !trace_->queues.at(call.queue).outOfOrder ||
                           ((onlyWaits(call) || onlyOrders(call)) && call.waitList.count == 0);
    if (call.queue != 0) await(command, call, awaitsAll ? queue.latest : queue.barrier);
    for (const Id event : trace_->waitListOf(call)) awaitEvent(command, call, event);
    if (call.action == Action::idle) awaitEvent(command, call, call.event);
    command.ready = call.start;
    if (command.after != nowhere) command.ready = std::max(call.start, endOf(command.after));
    if (onlyWaits(call)) return;

    time(command, call);
    if (call.event != 0) makers_[call.event] = place;
    if (call.action == Action::barrier) queue.barrier = place;
    if (queue.latest == nowhere || command.span.high >= endOf(queue.latest)) queue.latest = place;
  }

 private:
  struct QueueState {
    Place latest = nowhere;  ///< Of all its commands so far, the last to end.
    Place barrier = nowhere;
  };

  [[nodiscard]] Nanos endOf(Place place) const { return (*commands_)[place].span.high; }

  void await(Command& command, const Call& call, Place other) const {
    // A marker stands for what it waits for.
    if (other != nowhere && onlyOrders(trace_->calls[other]) && !(*commands_)[other].awaitsUnseen)
      other = (*commands_)[other].after;
    if (other == nowhere || (*commands_)[other].endedBy <= call.start) return;
    if (command.after == nowhere || endOf(other) > endOf(command.after)) command.after = other;
  }

  void awaitEvent(Command& command, const Call& call, Id event) const {
    const auto maker = makers_.find(event);
    if (maker == makers_.end()) {
      command.awaitsUnseen = true;
    } else {
      await(command, call, maker->second);
    }
  }

  void time(Command& command, const Call& call) {
    if (call.stamps && !onlyOrders(call)) return takeStamps(command, call);
    const Nanos ready = command.ready = std::min(command.ready, command.endedBy);
    const auto last = call.leftOut ? lastOfSeries_.find(call.series) : lastOfSeries_.end();
    if (onlyOrders(call) && !command.awaitsUnseen) {
      command.span = {ready, ready};
    } else if (last == lastOfSeries_.end()) {
      command.timing = Timing::unknown;
      command.span = {ready, command.endedBy};
    } else {
      command.timing = Timing::estimated;
      command.length = last->second;
      const Nanos latest = std::max(ready, command.endedBy - command.length);
      const Nanos start = std::clamp(call.end, ready, latest);
      command.span = {start, std::min(start + command.length, command.endedBy)};
    }
  }

  /// Two threads' calls that overlap may have reached the queue in either order.
  [[nodiscard]] bool surelyCameFirst(Place other, const Call& call) const {
    if (other == nowhere) return false;
    const Call& its = trace_->calls[other];
    return its.action == Action::signal ||
           ((*commands_)[other].timing == Timing::stamped && its.end <= call.start);
  }

  void takeStamps(Command& command, const Call& call) {
    command.timing = Timing::stamped;
    command.span = *call.stamps;
    // Stamps can be placed too early, where no neighbour ties the device's clock to the host's.
    if (command.span.low < command.ready && surelyCameFirst(command.after, call)) {
      const Nanos length = command.span.high - command.span.low;
      if (command.span.high < command.ready) command.span.high = command.ready + length;
      command.span.low = command.ready;
      command.endedBy = command.span.high;
    }
    command.ready = std::min(command.ready, command.span.low);
    command.length = command.span.high - command.span.low;
    // A command buffer's event may be that of a marker after its commands, as it is with PoCL.
    if (call.action == Action::replay && command.length * 20 < command.span.high - command.ready) {
      command.timing = Timing::estimated;
      command.span.low = command.ready;
      command.length = command.span.high - command.ready;
    }
    if (call.series != 0) lastOfSeries_[call.series] = command.length;
  }

  const Trace* trace_;
  std::vector<Command>* commands_;
  std::vector<QueueState> queues_;
  std::unordered_map<Id, Place> makers_;  ///< Of events.
  std::unordered_map<Id, Nanos> lastOfSeries_;
};

}  // namespace

std::vector<Command> commandsOf(const Trace& trace) {
  std::vector<Command> commands(trace.calls.size());
  findEnds(trace, commands);
  Linker linker(trace, commands);
  for (Place place = 0; place < trace.calls.size(); ++place) linker.link(place);
  return commands;
}

}  // namespace clferry::trace
