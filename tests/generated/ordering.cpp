// How an actor orders its commands, waits for them, and looks at their events.

#include "tests/generated/actor.hpp"

namespace generated {
namespace {

cl_int statusOf(const Event& event) {
  return ask<cl_int>(clGetEventInfo, event.get(), CL_EVENT_COMMAND_EXECUTION_STATUS);
}

cl_int getStamp(const Event& event, cl_profiling_info name, cl_ulong& stamp) {
  return clGetEventProfilingInfo(event.get(), name, sizeof stamp, &stamp, nullptr);
}

/// A command's queue must be flushed before another queue waits for it, or the host polls it.
Event flushed(const Command& command) {
  if (command.queue->held) must(clFlush(command.queue->handle));
  return command.event;
}

}  // namespace

Actor::Mode Actor::anyMode() { return dice_.oneIn(3) ? Mode::nonBlocking : Mode::blocking; }

Command Actor::marker(const std::shared_ptr<Queue>& queue) {
  cl_event event = nullptr;
  must(clEnqueueMarkerWithWaitList(queue->handle, 0, nullptr, &event));
  return {queue, own(event, clReleaseEvent)};
}

/// The event that a command on `queue` must wait for to follow `last`, if it needs one.
Event Actor::orderAfter(const Command& last, const Queue& queue) {
  const bool same = last.queue.get() == &queue;
  if (!last.queue || (same && queue.inOrder())) return nullptr;
  if (last.event) return flushed(last);
  if (!same) return flushed(marker(last.queue));
  must(clEnqueueBarrierWithWaitList(queue.handle, 0, nullptr, nullptr));
  return nullptr;
}

Command Actor::submit(std::initializer_list<const Object*> touched, Mode mode,
                      const Enqueue& enqueue, std::shared_ptr<Queue> queue) {
  if (!queue) queue = dice_.among(queues_);
  std::vector<Event> waits;
  for (const Object* object : touched) waits.push_back(orderAfter(object->storage->last, *queue));
  if (!pending_.empty() && dice_.oneIn(5)) waits.push_back(flushed(dice_.among(pending_)));
  const bool heldBack = !unsetUserEvents_.empty() && dice_.oneIn(2);
  if (heldBack) waits.push_back(dice_.among(unsetUserEvents_));
  std::vector<cl_event> list;
  for (const Event& wait : waits) {
    if (wait && std::ranges::count(list, wait.get()) == 0) list.push_back(wait.get());
  }

  if (mode == Mode::blocking) setUserEvents();
  cl_event event = nullptr;
  const bool wantsEvent = dice_.oneIn(2) || mode == Mode::withEvent;
  const cl_int error =
      enqueue({queue->handle, static_cast<cl_uint>(list.size()),
               list.empty() ? nullptr : list.data(), wantsEvent ? &event : nullptr});
  if (error != CL_SUCCESS) log_.expect("an enqueue's " + std::to_string(error) + " is 0", false);
  Command command{queue, own(event, clReleaseEvent)};
  if (wantsEvent && heldBack && mode != Mode::blocking) {
    cl_ulong stamp = 0;
    log_.expect("a held command has not started", statusOf(command.event) > CL_RUNNING);
    log_.note("its stamp's error", getStamp(command.event, CL_PROFILING_COMMAND_END, stamp));
  }
  if (mode != Mode::withEvent && dice_.oneIn(6)) command.event = nullptr;
  if (command.event) pending_.push_back(command);
  for (const Object* object : touched) object->storage->last = command;
  return command;
}

void Actor::addUserEvent() {
  const Event event = own(clCreateUserEvent(context().get(), Must().code()), clReleaseEvent);
  log_.expect("a new user event is submitted", statusOf(event) == CL_SUBMITTED);
  // NVIDIA's driver never lets go of a context in which one is not set.
  if (!dice_.oneIn(5) || cast_.device->isGpu) unsetUserEvents_.push_back(event);
}

void Actor::setUserEvents() {
  for (Event& event : std::exchange(unsetUserEvents_, {})) {
    if (dice_.oneIn(2)) {
      must(clSetUserEventStatus(event.get(), CL_COMPLETE));
      continue;
    }
    // The pause only makes it likely that this thread is in its blocking call by then. That call
    // must not keep the setter from enqueuing.
    const std::chrono::microseconds pause(dice_.below(400));
    const auto queue = dice_.oneIn(2) ? dice_.among(queues_)->held : nullptr;
    setters_.emplace_back([event = std::move(event), pause, queue] {
      std::this_thread::sleep_for(pause);
      if (queue) must(clEnqueueMarkerWithWaitList(queue.get(), 0, nullptr, nullptr));
      must(clSetUserEventStatus(event.get(), CL_COMPLETE));
    });
  }
}

void Actor::markOrBar() {
  const auto enqueue = dice_.oneIn(2) ? clEnqueueMarkerWithWaitList : clEnqueueBarrierWithWaitList;
  submit({}, Mode::nonBlocking, [&](const Call& call) {
    return enqueue(call.queue, call.waits, call.waitList, call.event);
  });
}

void Actor::waitForOne() {
  if (pending_.empty()) return;
  const Command command = dice_.among(pending_);
  const Event event = flushed(command);
  setUserEvents();
  if (dice_.oneIn(2)) await(event);
  while (statusOf(event) > CL_COMPLETE) std::this_thread::sleep_for(std::chrono::microseconds(20));
  observe(command);
}

void Actor::observe(const Command& command) {
  cl_event event = command.event.get();
  const auto type = ask<cl_command_type>(clGetEventInfo, event, CL_EVENT_COMMAND_TYPE);
  log_.note("command type", type);
  log_.expect("the command is complete", statusOf(command.event) == CL_COMPLETE);
  log_.note("its queue is mine",
            ask<cl_command_queue>(clGetEventInfo, event, CL_EVENT_COMMAND_QUEUE) ==
                command.queue->handle);
  log_.note("its context is mine",
            ask<cl_context>(clGetEventInfo, event, CL_EVENT_CONTEXT) == contextHandle_);
  std::array<cl_ulong, 4> stamps{};
  cl_int error = CL_SUCCESS;
  for (cl_uint i = 0; i < stamps.size(); ++i) {
    error = getStamp(command.event, CL_PROFILING_COMMAND_QUEUED + i, stamps[i]);
    log_.note("stamp's error", error);
  }
  if (error != CL_SUCCESS || type == CL_COMMAND_MARKER || type == CL_COMMAND_BARRIER) return;
  if (cast_.device->isGpu) return;  // Its stamps come from two clocks, and their order varies.
  log_.note("stamps are in order", std::ranges::is_sorted(stamps));
}

void Actor::settle() {
  setUserEvents();
  for (const auto& queue : queues_) must(clFinish(queue->handle));
  setters_.clear();
  for (const Command& command : std::exchange(pending_, {})) {
    // With several threads on a queue, NVIDIA's clFinish may return before an event says so.
    if (!command.queue->held || cast_.device->isGpu) await(command.event);
    observe(command);
  }
  for (const auto& check : std::exchange(checks_, {})) check();
}

}  // namespace generated
