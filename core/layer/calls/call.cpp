#include "core/layer/calls/call.hpp"

#include <chrono>

#include <unistd.h>

#include "core/layer/recording/stamps.hpp"
#include "core/layer/staging/stager.hpp"

namespace clferry::layer {
namespace {

using FunctionTexts = std::unordered_map<const char*, Id>;

}  // namespace

Call::Call(const char* function, Origin origin, cl_command_queue queue)
    : queue_(queue == nullptr ? nullptr : queueOf(queue)) {
  TraceWriter& trace = writer();
  if (!trace.recordsCalls()) return;
  thread_local const auto thread = static_cast<std::uint32_t>(gettid());
  format::Call record{.head{}, .site = siteOf(origin), .thread = thread, .start = now()};
  if (queue_) std::tie(record.queue, record.device) = std::pair(queue_->id, queue_->device);
  const Lock lock;
  Id& text = shared<FunctionTexts>()[function];
  if (text == 0) text = trace.addText(lock, function);
  record.function = text;
  record.process = trace.process(lock);
  if (auto* added = trace.add(lock, format::Kind::call, record)) record_ = added;
}

std::shared_ptr<Memory> Call::about(cl_mem handle, bool changesIt) {
  auto memory = objects().memories.find(handle);
  if (!memory) return nullptr;
  record_->subject = memory->id;
  record_->image = memory->pixelBytes != 0;
  // What can change unseen is taken to have changed before every call.
  record_->changes = memory->changes += (changesIt ? 1U : 0U) + (memory->aliased ? 1U : 0U);
  return memory;
}

cl_event* Call::eventPlace(cl_event* programs) {
  const bool timed = recorded() && queue_ && (queue_->properties & CL_QUEUE_PROFILING_ENABLE) != 0;
  if (!timed) return programs;
  return event_ = programs == nullptr ? &ownEvent_ : programs;
}

// The limit serves a callback that enqueues on a thread that the staged transfer itself needs.
void Call::passGate() {
  if (queue_ && stagingMode() != StagingMode::off) gate_ = {queue_->gate, std::chrono::seconds(2)};
}

void Call::begin() { record_->start = now(); }

void Call::end(cl_int error) {
  record_->end = now();
  record_->error = static_cast<std::int16_t>(error);
  gate_ = {};
  if (event_ != nullptr && error == CL_SUCCESS && *event_ != nullptr) {
    if (event_ != &ownEvent_) driver().clRetainEvent(*event_);
    if (event_ == &ownEvent_ && record_->staged) objects().stagedEvents.release(ownEvent_);
    awaitStamps(*event_, *record_);
  }
  if (record_->blocking) collectStamps();
}

}  // namespace clferry::layer
