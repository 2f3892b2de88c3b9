// The calls that enqueue a command.

#include <array>
#include <cstring>
#include <map>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "tests/support/faults/intercept.hpp"

using namespace clferry::faults;

namespace {

/// Writes that have been put off until another command.
std::vector<std::function<void()>>& deferred() {
  thread_local std::vector<std::function<void()>> writes;
  return writes;
}

/// What each CL_MAP_READ mapping held when it was made.
std::map<const void*, std::string>& readMappings() {
  thread_local std::map<const void*, std::string> contents;
  return contents;
}

cl_int doNothing(cl_command_queue queue, cl_event* event) {
  return clEnqueueMarkerWithWaitList(queue, 0, nullptr, event);
}

cl_int command(const Call& call, cl_command_queue queue, cl_event* event,
               const std::function<cl_int(const Words&)>& make) {
  if (isWrecked()) return CL_OUT_OF_RESOURCES;
  return misbehave(call, [&](const Words& words) {
    if (!words.contains("defer")) {
      for (const auto& write : std::exchange(deferred(), {})) write();
    }
    const cl_int status = words.contains("drop") ? doNothing(queue, event) : make(words);
    if (words.contains("slow")) clFinish(queue);
    return status;
  });
}

/// The stretch of bytes or rows that a transfer covers.
struct Stretch {
  Stretch(const Words& words, size_t rightStart, size_t rightLength, size_t shift)
      : start(rightStart), length(words.contains("halve") ? (rightLength + 1) / 2 : rightLength) {
    if (!words.contains("shift") || length <= shift) return;
    start += shift;
    length -= shift;
  }
  size_t start;
  size_t length;
};

struct Box {
  Box(const Words& words, const size_t* rightOrigin, const size_t* rightRegion) {
    const Stretch rows(words, rightOrigin[1], rightRegion[1], 1);
    origin = {rightOrigin[0], rows.start, 0};
    region = {rightRegion[0], rows.length, 1};
  }
  std::array<size_t, 3> origin{};
  std::array<size_t, 3> region{};
};

void* mapped(const char* name, cl_command_queue queue, cl_int* error,
             const std::function<void*(cl_int*)>& map) {
  void* start = nullptr;
  const cl_int status = command({name}, queue, nullptr, [&](const Words&) {
    cl_int own = CL_SUCCESS;
    start = map(&own);
    return own;
  });
  if (error != nullptr) *error = status;
  return start;
}

}  // namespace

cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                            size_t size, const void* host, cl_uint waits, const cl_event* waitList,
                            cl_event* event) {
  const auto write = real<clEnqueueWriteBuffer>(__func__);
  return command({__func__, {}, host}, queue, event, [&](const Words& words) {
    if (!words.contains("defer")) {
      const Stretch part(words, offset, size, 4);
      return write(queue, buffer, blocking, part.start, part.length, host, waits, waitList, event);
    }
    const std::span bytes(static_cast<const char*>(host), size);
    clRetainMemObject(buffer);
    deferred().emplace_back([=, kept = std::vector(bytes.begin(), bytes.end())] {
      write(queue, buffer, CL_TRUE, offset, size, kept.data(), 0, nullptr, nullptr);
      clReleaseMemObject(buffer);
      letTimePass(words, "defer");
    });
    return doNothing(queue, event);
  });
}

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                           size_t size, void* host, cl_uint waits, const cl_event* waitList,
                           cl_event* event) {
  const auto read = real<clEnqueueReadBuffer>(__func__);
  return command({__func__, {}, host}, queue, event, [&](const Words& words) {
    const Stretch part(words, offset, size, 4);
    return read(queue, buffer, blocking, part.start, part.length, host, waits, waitList, event);
  });
}

cl_int clEnqueueCopyBuffer(cl_command_queue queue, cl_mem from, cl_mem to, size_t fromOffset,
                           size_t toOffset, size_t size, cl_uint waits, const cl_event* waitList,
                           cl_event* event) {
  const auto copy = real<clEnqueueCopyBuffer>(__func__);
  return command({__func__}, queue, event, [&](const Words& words) {
    const Stretch part(words, toOffset, size, 4);
    return copy(queue, from, to, fromOffset, part.start, part.length, waits, waitList, event);
  });
}

cl_int clEnqueueWriteBufferRect(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                const size_t* origin, const size_t* hostOrigin,
                                const size_t* region, size_t pitch, size_t slice, size_t hostPitch,
                                size_t hostSlice, const void* host, cl_uint waits,
                                const cl_event* waitList, cl_event* event) {
  const auto write = real<clEnqueueWriteBufferRect>(__func__);
  return command({__func__, {}, host}, queue, event, [&](const Words& words) {
    const Box box(words, origin, region);
    return write(queue, buffer, blocking, box.origin.data(), hostOrigin, box.region.data(), pitch,
                 slice, hostPitch, hostSlice, host, waits, waitList, event);
  });
}

cl_int clEnqueueWriteImage(cl_command_queue queue, cl_mem image, cl_bool blocking,
                           const size_t* origin, const size_t* region, size_t pitch, size_t slice,
                           const void* host, cl_uint waits, const cl_event* waitList,
                           cl_event* event) {
  const auto write = real<clEnqueueWriteImage>(__func__);
  return command({__func__, {}, host}, queue, event, [&](const Words& words) {
    const Box box(words, origin, region);
    return write(queue, image, blocking, box.origin.data(), box.region.data(), pitch, slice, host,
                 waits, waitList, event);
  });
}

cl_int clEnqueueReadImage(cl_command_queue queue, cl_mem image, cl_bool blocking,
                          const size_t* origin, const size_t* region, size_t pitch, size_t slice,
                          void* host, cl_uint waits, const cl_event* waitList, cl_event* event) {
  const auto read = real<clEnqueueReadImage>(__func__);
  return command({__func__, {}, host}, queue, event, [&](const Words& words) {
    const Box box(words, origin, region);
    return read(queue, image, blocking, box.origin.data(), box.region.data(), pitch, slice, host,
                waits, waitList, event);
  });
}

cl_int clEnqueueCopyBufferToImage(cl_command_queue queue, cl_mem buffer, cl_mem image,
                                  size_t offset, const size_t* origin, const size_t* region,
                                  cl_uint waits, const cl_event* waitList, cl_event* event) {
  const auto copy = real<clEnqueueCopyBufferToImage>(__func__);
  return command({__func__}, queue, event, [&](const Words& words) {
    const Box box(words, origin, region);
    return copy(queue, buffer, image, offset, box.origin.data(), box.region.data(), waits, waitList,
                event);
  });
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const size_t* offset, const size_t* items, const size_t* group,
                              cl_uint waits, const cl_event* waitList, cl_event* event) {
  const auto launch = real<clEnqueueNDRangeKernel>(__func__);
  double together = 1;
  for (cl_uint i = 0; group != nullptr && i < dimensions; ++i) {
    together *= static_cast<double>(group[i]);
  }
  if (together > numberOf(deviceWords(), "group", together)) return CL_INVALID_WORK_GROUP_SIZE;
  std::array<char, 128> name{};
  clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, name.size(), name.data(), nullptr);
  return command({__func__, name.data()}, queue, event, [&](const Words&) {
    return launch(queue, kernel, dimensions, offset, items, group, waits, waitList, event);
  });
}

void* clEnqueueMapBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                         cl_map_flags flags, size_t offset, size_t size, cl_uint waits,
                         const cl_event* waitList, cl_event* event, cl_int* error) {
  const auto map = real<clEnqueueMapBuffer>(__func__);
  return mapped(__func__, queue, error, [&](cl_int* status) {
    void* start = map(queue, buffer, blocking, flags, offset, size, waits, waitList, event, status);
    if (start != nullptr && flags == CL_MAP_READ && deviceWords().contains("guarded-maps")) {
      readMappings()[start].assign(static_cast<const char*>(start), size);
    }
    return start;
  });
}

void* clEnqueueMapImage(cl_command_queue queue, cl_mem image, cl_bool blocking, cl_map_flags flags,
                        const size_t* origin, const size_t* region, size_t* pitch, size_t* slice,
                        cl_uint waits, const cl_event* waitList, cl_event* event, cl_int* error) {
  const auto map = real<clEnqueueMapImage>(__func__);
  return mapped(__func__, queue, error, [&](cl_int* status) {
    return map(queue, image, blocking, flags, origin, region, pitch, slice, waits, waitList, event,
               status);
  });
}

cl_int clEnqueueUnmapMemObject(cl_command_queue queue, cl_mem object, void* host, cl_uint waits,
                               const cl_event* waitList, cl_event* event) {
  const auto unmap = real<clEnqueueUnmapMemObject>(__func__);
  if (const auto before = readMappings().extract(host);
      !before.empty() && std::memcmp(host, before.mapped().data(), before.mapped().size()) != 0) {
    return CL_INVALID_OPERATION;
  }
  return command({__func__}, queue, event,
                 [&](const Words&) { return unmap(queue, object, host, waits, waitList, event); });
}
