// Contexts and queues.

#include "core/trace/layer/recorder/set_up.hpp"

#include "core/trace/layer/recorder/hooks.hpp"

namespace clferry::layer::recorder {
namespace {

/// Whether the layer needs stamps that the program has not asked for.
bool lacksProfiling(cl_command_queue_properties asked) {
  return (asked & (CL_QUEUE_PROFILING_ENABLE | CL_QUEUE_ON_DEVICE)) == 0;
}

/// With its zero at the end.
std::vector<cl_queue_properties> copyOf(const cl_queue_properties* list) {
  if (list == nullptr) return {};
  std::size_t end = 0;
  while (list[end] != 0) end += 2;
  return {list, list + end + 1};
}

/// Nothing if it needs no change.
std::optional<std::vector<cl_queue_properties>> withProfiling(
    std::vector<cl_queue_properties> list) {
  if (list.empty()) list.push_back(0);
  std::size_t key = 0;
  while (list[key] != 0 && list[key] != CL_QUEUE_PROPERTIES) key += 2;
  if (list[key] == 0) list.insert(list.end() - 1, {CL_QUEUE_PROPERTIES, 0});
  if (!lacksProfiling(list[key + 1])) return std::nullopt;
  list[key + 1] |= CL_QUEUE_PROFILING_ENABLE;
  return list;
}

/// Only a queue that was made as the program asked shows what the driver says to that. `profile`
/// then makes its like with profiling, or gives null.
cl_command_queue chosenQueue(const Call& call, cl_command_queue asAsked, auto profile) {
  if (asAsked == nullptr) return asAsked;
  auto list = listOf<cl_queue_properties>(driver().clGetCommandQueueInfo, asAsked,
                                          CL_QUEUE_PROPERTIES_ARRAY);
  cl_command_queue profiled = profile();
  if (profiled != nullptr) driver().clReleaseCommandQueue(asAsked);
  cl_command_queue made = profiled == nullptr ? asAsked : profiled;
  if (const auto queue = addQueue(made, profiled != nullptr, std::move(list)))
    call.record().device = queue->device;
  return made;
}

constexpr auto queueInfo = [](auto& call, cl_command_queue handle, cl_command_queue_info which,
                              std::size_t room, void* value, std::size_t* size) {
  const bool aboutProperties = which == CL_QUEUE_PROPERTIES || which == CL_QUEUE_PROPERTIES_ARRAY;
  const SharedQueue queue = aboutProperties ? knownQueue(handle) : nullptr;
  if (!queue || !queue->hidesProfiling) return call.forward();
  if (which == CL_QUEUE_PROPERTIES_ARRAY) {
    return call.forward([&](auto...) {
      const cl_int error = driver().clGetCommandQueueInfo(handle, which, 0, nullptr, nullptr);
      if (error != CL_SUCCESS) return error;
      return answerWith(std::as_bytes(std::span(queue->askedList)), room, value, size);
    });
  }
  const cl_int error = call.forward();
  if (error == CL_SUCCESS)
    changeAnswer(value, [](cl_ulong bits) { return bits & ~cl_ulong{CL_QUEUE_PROFILING_ENABLE}; });
  return error;
};

}  // namespace

cl_command_queue makeQueue(const Call& call, const cl_queue_properties* asked, cl_int* error,
                           const MakeQueue& make) {
  return chosenQueue(call, make(asked, error), [&] {
    const auto more = withProfiling(copyOf(asked));
    return more ? make(more->data(), nullptr) : nullptr;
  });
}

void recordSetUp(Table& table) {
  record<&Table::clCreateContext, &Table::clCreateContextFromType>(table, [](auto& call, auto...) {
    cl_context made = call.forward();
    if (made != nullptr) call.record().device = deviceIn(made);
    return made;
  });
  record<&Table::clReleaseContext>(table, [](auto& call, cl_context) {
    beforeRelease();
    return call.forward();
  });

  record<&Table::clCreateCommandQueue>(table, [](auto& call, auto...) {
    return call.forward([&](auto context, auto device, cl_bitfield asked, cl_int* error) {
      const auto make = driver().clCreateCommandQueue;
      return chosenQueue(call, make(context, device, asked, error), [&] {
        const cl_bitfield more = asked | CL_QUEUE_PROFILING_ENABLE;
        return lacksProfiling(asked) ? make(context, device, more, nullptr) : nullptr;
      });
    });
  });
  record<&Table::clCreateCommandQueueWithProperties>(table, [](auto& call, auto...) {
    return call.forward([&](auto context, auto device, auto asked, cl_int* error) {
      return makeQueue(call, asked, error, [&](const cl_queue_properties* list, cl_int* its) {
        return driver().clCreateCommandQueueWithProperties(context, device, list, its);
      });
    });
  });
  // A program that has released a queue can still get it back from one of its events.
  record<&Table::clRetainCommandQueue>(table, [](auto& call, cl_command_queue handle) {
    if (!shared<Queues>().retain(handle)) {
      if (SharedQueue queue = knownQueue(handle)) shared<Queues>().add(handle, std::move(queue));
    }
    return call.forward();
  });
  record<&Table::clReleaseCommandQueue>(table, [](auto& call, cl_command_queue handle) {
    beforeRelease();
    shared<Queues>().release(handle);
    return call.forward();
  });
  record<&Table::clGetCommandQueueInfo>(table, queueInfo);
}

}  // namespace clferry::layer::recorder
