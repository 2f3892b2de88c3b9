// Waits, and what the program sees of events.

#include "core/layer/calls/hooks.hpp"
#include "core/layer/recording/stamps.hpp"
#include "core/layer/staging/stager.hpp"

namespace clferry::layer {
namespace {

constexpr auto waiting = [](auto& call, auto...) {
  call.record().blocking = true;
  return call.forward();
};

cl_int profilingInfo(cl_event event, cl_profiling_info which, std::size_t room, void* value,
                     std::size_t* size) {
  const auto queue = objects().queues.find(
      infoOf<cl_command_queue>(driver().clGetEventInfo, event, cl_uint{CL_EVENT_COMMAND_QUEUE}));
  if (queue && queue->hidesProfiling) return CL_PROFILING_INFO_NOT_AVAILABLE;
  const cl_int error = driver().clGetEventProfilingInfo(event, which, room, value, size);
  const auto staged = objects().stagedEvents.find(event);
  const bool isEnd = which == CL_PROFILING_COMMAND_END || which == CL_PROFILING_COMMAND_COMPLETE;
  if (staged && isEnd && error == CL_SUCCESS) {
    changeAnswer(value, [&](cl_ulong own) { return std::max(own, staged->end); });
  }
  return error;
}

/// A program that polls its events may never wait.
cl_int eventInfo(cl_event event, cl_event_info which, std::size_t room, void* value,
                 std::size_t* size) {
  const cl_int error = driver().clGetEventInfo(event, which, room, value, size);
  if (which == CL_EVENT_COMMAND_EXECUTION_STATUS && error == CL_SUCCESS && value != nullptr &&
      *static_cast<const cl_int*>(value) == CL_COMPLETE) {
    collectStamps();
  }
  return error;
}

void hookEventsForStaging(cl_icd_dispatch& table) {
  table.clRetainEvent = [](cl_event event) {
    objects().stagedEvents.retain(event);
    return driver().clRetainEvent(event);
  };
  table.clReleaseEvent = [](cl_event event) {
    objects().stagedEvents.release(event);
    return driver().clReleaseEvent(event);
  };
}

void hookUserEvents(cl_icd_dispatch& table) {
  table.clCreateUserEvent = [](cl_context context, cl_int* error) {
    cl_event made = driver().clCreateUserEvent(context, error);
    if (made != nullptr) ++objects().unsetUserEvents;
    return made;
  };
  table.clSetUserEventStatus = [](cl_event event, cl_int status) {
    const cl_int error = driver().clSetUserEventStatus(event, status);
    if (error == CL_SUCCESS) --objects().unsetUserEvents;
    return error;
  };
}

}  // namespace

void hookEvents(cl_icd_dispatch& table) {
  CLFERRY_RECORD(clFinish, waiting);
  CLFERRY_RECORD(clWaitForEvents, waiting);
  CLFERRY_RECORD(clFlush, timesOnly);
  CLFERRY_RECORD(clEnqueueMarkerWithWaitList, timesOnly);
  CLFERRY_RECORD(clEnqueueBarrierWithWaitList, timesOnly);
  table.clGetEventProfilingInfo = profilingInfo;
  table.clGetEventInfo = eventInfo;
  hookUserEvents(table);
  if (stagingMode() != StagingMode::off) hookEventsForStaging(table);
}

}  // namespace clferry::layer
