// Devices, contexts and queues.

#include <string_view>

#include "core/layer/calls/hooks.hpp"
#include "core/layer/host_memory.hpp"
#include "core/layer/recording/stamps.hpp"
#include "core/layer/staging/stager.hpp"

namespace clferry::layer {
namespace {

constexpr auto newContext = [](auto& call, auto...) {
  cl_context made = call.forward();
  if (made == nullptr) return made;
  const auto context = addContext(made);
  call.record().device = context->device;
  if (stagingMode() != StagingMode::off) context->stager = std::make_shared<Stager>(made);
  return made;
};

/// Whether the layer needs stamps that the program has not asked for.
bool lacksProfiling(cl_command_queue_properties asked) {
  return writer().recordsCalls() && (asked & (CL_QUEUE_PROFILING_ENABLE | CL_QUEUE_ON_DEVICE)) == 0;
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

/// `profiled` makes the queue with profiling, or gives null, and then it is made as it was asked
/// for.
cl_command_queue makeQueue(auto& call, std::vector<cl_queue_properties> askedList, auto profiled) {
  bool changed = false;
  cl_command_queue made = call.forward([&](cl_context, cl_device_id, auto, cl_int* error) {
    cl_command_queue queue = profiled(error);
    changed = queue != nullptr;
    return changed ? std::optional(queue) : std::nullopt;
  });
  if (const auto queue = made == nullptr ? nullptr : addQueue(made)) {
    queue->hidesProfiling = changed;
    queue->askedList = std::move(askedList);
    call.record().device = queue->device;
  }
  return made;
}

cl_int queueInfo(cl_command_queue handle, cl_command_queue_info which, std::size_t room,
                 void* value, std::size_t* size) {
  const auto queue = objects().queues.find(handle);
  const auto query = driver().clGetCommandQueueInfo;
  if (!queue || !queue->hidesProfiling) return query(handle, which, room, value, size);
  if (which == CL_QUEUE_PROPERTIES_ARRAY &&
      query(handle, which, 0, nullptr, nullptr) == CL_SUCCESS) {
    return answerWith(std::as_bytes(std::span(queue->askedList)), room, value, size);
  }
  const cl_int error = query(handle, which, room, value, size);
  if (which == CL_QUEUE_PROPERTIES && error == CL_SUCCESS) {
    changeAnswer(value, [](cl_ulong bits) { return bits & ~cl_ulong{CL_QUEUE_PROFILING_ENABLE}; });
  }
  return error;
}

void* extensionFunction(cl_platform_id platform, const char* name) {
  void* function = driver().clGetExtensionFunctionAddressForPlatform(platform, name);
  if (function != nullptr && std::string_view(name).starts_with("clDeviceMemAlloc")) {
    hostRanges().distrustPointers();
  }
  return function;
}

}  // namespace

void hookSetUp(cl_icd_dispatch& table) {
  CLFERRY_RECORD(clGetDeviceIDs, timesOnly);
  CLFERRY_RECORD(clCreateContext, newContext);
  CLFERRY_RECORD(clCreateContextFromType, newContext);
  CLFERRY_RECORD(clReleaseContext, [](auto& call, cl_context context) {
    collectStamps();
    objects().contexts.release(context);
    return call.forward();
  });
  table.clRetainContext = [](cl_context context) {
    objects().contexts.retain(context);
    return driver().clRetainContext(context);
  };

  CLFERRY_RECORD(clCreateCommandQueue, [](auto& call, cl_context context, cl_device_id device,
                                          cl_command_queue_properties asked, auto) {
    return makeQueue(call, {}, [&](cl_int* error) {
      const auto more = asked | CL_QUEUE_PROFILING_ENABLE;
      return lacksProfiling(asked) ? driver().clCreateCommandQueue(context, device, more, error)
                                   : nullptr;
    });
  });
  CLFERRY_RECORD(clCreateCommandQueueWithProperties, [](auto& call, cl_context context,
                                                        cl_device_id device,
                                                        const cl_queue_properties* asked, auto) {
    return makeQueue(call, copyOf(asked), [&](cl_int* error) {
      const auto more = withProfiling(copyOf(asked));
      return more
                 ? driver().clCreateCommandQueueWithProperties(context, device, more->data(), error)
                 : nullptr;
    });
  });
  // Its entry stays, since its events may outlive it.
  CLFERRY_RECORD(clReleaseCommandQueue, [](auto& call, cl_command_queue) {
    collectStamps();
    return call.forward();
  });
  table.clGetCommandQueueInfo = queueInfo;
  table.clGetExtensionFunctionAddressForPlatform = extensionFunction;
}

}  // namespace clferry::layer
