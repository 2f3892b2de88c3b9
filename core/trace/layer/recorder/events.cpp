// User events, polls and callbacks, and what the program sees of events.

#include "core/trace/layer/recorder/hooks.hpp"

namespace clferry::layer::recorder {
namespace {

/// An extension's command has an event that the layer has not seen.
bool hidesProfiling(cl_event event) {
  Event known = shared<Events>().find(event);
  if (known.id == 0) {
    known.queue = knownQueue(
        infoOf<cl_command_queue>(driver().clGetEventInfo, event, CL_EVENT_COMMAND_QUEUE));
  }
  return known.queue && known.queue->hidesProfiling;
}

constexpr auto eventInfo = [](auto& call, cl_event event, cl_event_info which, std::size_t,
                              void* value, auto) {
  if (which != CL_EVENT_COMMAND_EXECUTION_STATUS || value == nullptr) return call.forward();
  Thread& thread = thisThread();
  thread.beginPoll();
  const cl_int error = call.forward();
  const bool ended = error != CL_SUCCESS || *static_cast<const cl_int*>(value) <= CL_COMPLETE;
  if (ended) collectStamps();  // A program that polls may never wait.
  thread.endPoll(event, ended);
  return error;
};

struct AwaitedCallback {
  void (*function)(cl_event, cl_int, void*);
  void* data;
  Thread* asker;
  Id event;
  Id frame;

  static void run(cl_event event, cl_int status, void* awaited) {
    const std::unique_ptr<AwaitedCallback> own(static_cast<AwaitedCallback*>(awaited));
    own->asker->callbackComes(own->event, own->frame);
    collectStamps(true);
    Call call(functionNamed("The program's callback", Action::callback), nullptr, {});
    call.record().frame = own->frame;
    call.command().event = own->event;
    call.begin();
    own->function(event, status, own->data);
    call.end(CL_SUCCESS);
  }
};

constexpr auto askForCallback = [](auto& call, cl_event event, cl_int when, auto function,
                                   void* data) {
  const Id id = call.command().event = shared<Events>().find(event).id;
  if (function == nullptr) return call.forward();
  thisThread().awaitCallback();
  auto* awaited = new AwaitedCallback{function, data, &thisThread(), id, call.record().frame};
  const cl_int error = call.forward([&](auto...) {
    return driver().clSetEventCallback(event, when, AwaitedCallback::run, awaited);
  });
  if (error != CL_SUCCESS) delete awaited;
  return error;
};

}  // namespace

void recordEvents(Table& table) {
  record<&Table::clCreateUserEvent>(table, [](auto& call, auto...) {
    cl_event made = call.forward();
    if (made == nullptr) return made;
    const Id id = call.command().event = writer().newId();
    shared<Events>().add(made, {id});
    return made;
  });
  record<&Table::clSetUserEventStatus>(table, [](auto& call, cl_event event, auto) {
    call.command().event = shared<Events>().find(event).id;
    return call.forward();
  });
  record<&Table::clRetainEvent>(table, retaining<Events>);
  record<&Table::clReleaseEvent>(table, [](auto& call, cl_event event) {
    shared<Events>().release(event);
    return call.forward();
  });
  record<&Table::clGetEventInfo>(table, eventInfo);
  record<&Table::clGetEventProfilingInfo>(table, [](auto& call, cl_event event, auto...) {
    if (!hidesProfiling(event)) return call.forward();
    return call.forward([](auto...) { return cl_int{CL_PROFILING_INFO_NOT_AVAILABLE}; });
  });
  record<&Table::clSetEventCallback>(table, askForCallback);
  record<&Table::clSetMemObjectDestructorCallback, &Table::clSetContextDestructorCallback>(
      table, [](auto& call, auto...) {
        expectDestructors();
        return call.forward();
      });
}

}  // namespace clferry::layer::recorder
