// Making and releasing buffers, images and shared virtual memory.

#include "core/layer/calls/hooks.hpp"
#include "core/layer/calls/host_data.hpp"
#include "core/layer/host_memory.hpp"
#include "core/layer/staging/stager.hpp"

namespace clferry::layer {
namespace {

/// What a new object is asked to be.
struct Asked {
  cl_context context = nullptr;
  cl_mem_flags flags = 0;
  const void* host = nullptr;
  bool packed = true;  ///< Its host memory has no padding.
};

/// `bare` makes the same object with other flags and no host memory.
cl_mem makeMemory(auto& call, Asked asked, auto bare) {
  format::Call& record = call.record();
  record.flags = static_cast<std::uint32_t>(asked.flags);
  noteHost(call, asked.host);
  cl_mem made = call.forward([&](auto... arguments) -> std::optional<cl_mem> {
    if (!asked.packed) return std::nullopt;
    cl_mem staged = stageCreation(asked.context, asked.flags, asked.host, bare, record);
    if (staged == nullptr) return std::nullopt;
    *std::get<cl_int*>(std::tuple(arguments...)) = CL_SUCCESS;
    return staged;
  });
  if (made == nullptr) return made;
  const auto memory = record.staged ? objects().memories.find(made) : addMemory(made);
  const bool copies = (asked.flags & CL_MEM_COPY_HOST_PTR) != 0;
  call.about(made, copies);
  record.device = deviceIn(memory->context);
  record.bytes = memory->bytes;
  if (record.image) noteRegion(call, memory->sides.data(), memory.get());
  if (copies && asked.packed) noteContents(call, {bytesAt(asked.host), memory->bytes, 1});
  return made;
}

cl_mem notBare(cl_mem_flags) { return nullptr; }

constexpr auto newBuffer = [](auto& call, cl_context context, cl_mem_flags flags, std::size_t size,
                              void* host, auto) {
  call.record().bytes = size;
  return makeMemory(call, {context, flags, host}, [&](cl_mem_flags other) {
    return driver().clCreateBuffer(context, other, size, nullptr, nullptr);
  });
};

constexpr auto newImage = [](auto& call, cl_context context, cl_mem_flags flags,
                             const cl_image_format* format, const cl_image_desc* shape, void* host,
                             auto) {
  const bool packed =
      shape != nullptr && shape->image_row_pitch == 0 && shape->image_slice_pitch == 0;
  return makeMemory(call, {context, flags, host, packed}, [&](cl_mem_flags other) {
    return driver().clCreateImage(context, other, format, shape, nullptr, nullptr);
  });
};

constexpr auto newImage2d = [](auto& call, cl_context context, cl_mem_flags flags,
                               const cl_image_format* format, std::size_t width, std::size_t height,
                               std::size_t pitch, void* host, auto) {
  return makeMemory(call, {context, flags, host, pitch == 0}, [&](cl_mem_flags other) {
    return driver().clCreateImage2D(context, other, format, width, height, 0, nullptr, nullptr);
  });
};

/// For the rarer forms, which are never staged or hashed. The driver checks `host` for itself.
constexpr auto newObject = [](auto& call, auto... arguments) {
  const std::tuple all(arguments...);
  const cl_mem_flags flags =
      std::get<std::is_pointer_v<std::tuple_element_t<1, decltype(all)>> ? 2 : 1>(all);
  const void* host = nullptr;  // NOLINT(misc-const-correctness): some forms have none.
  if constexpr ((std::is_same_v<decltype(arguments), void*> || ...)) host = std::get<void*>(all);
  return makeMemory(call, {.flags = flags, .host = host, .packed = false}, notBare);
};

cl_int memoryInfo(cl_mem handle, cl_mem_info which, std::size_t room, void* value,
                  std::size_t* size) {
  const cl_int error = driver().clGetMemObjectInfo(handle, which, room, value, size);
  const auto memory = which == CL_MEM_FLAGS ? objects().memories.find(handle) : nullptr;
  if (memory && error == CL_SUCCESS) {
    changeAnswer(value, [&](cl_ulong flags) { return flags | memory->hiddenFlags; });
  }
  return error;
}

/// It gives no result, so it cannot be recorded as the others are.
void freeShared(cl_context context, void* start) {
  CallOf<cl_int, cl_context, void*> call(
      "clSVMFree", origin(),
      [](cl_context own, void* pointer) {
        driver().clSVMFree(own, pointer);
        return CL_SUCCESS;
      },
      context, start);
  noteHost(call, start);
  hostRanges().remove(start);
  call.forward();
}

}  // namespace

void hookAllocations(cl_icd_dispatch& table) {
  CLFERRY_RECORD(clCreateBuffer, newBuffer);
  CLFERRY_RECORD(clCreateImage, newImage);
  CLFERRY_RECORD(clCreateImage2D, newImage2d);
  CLFERRY_RECORD(clCreateImage3D, newObject);
  CLFERRY_RECORD(clCreateSubBuffer, newObject);
  CLFERRY_RECORD(clCreateBufferWithProperties, newObject);
  CLFERRY_RECORD(clCreateImageWithProperties, newObject);
  CLFERRY_RECORD(clReleaseMemObject, [](auto& call, cl_mem handle) {
    if (const auto memory = call.about(handle, false))
      call.record().device = deviceIn(memory->context);
    call.record().flags = objects().memories.release(handle) ? 1 : 0;
    return call.forward();
  });
  table.clRetainMemObject = [](cl_mem handle) {
    objects().memories.retain(handle);
    return driver().clRetainMemObject(handle);
  };
  table.clGetMemObjectInfo = memoryInfo;

  CLFERRY_RECORD(clSVMAlloc, [](auto& call, cl_context context, auto, std::size_t size, auto) {
    void* start = call.forward();
    call.record().device = deviceIn(context);
    if (start == nullptr) return start;
    hostRanges().add(start, {size, format::HostMemory::svm});
    call.record().bytes = size;
    noteHost(call, start);
    return start;
  });
  table.clSVMFree = freeShared;
  CLFERRY_RECORD(clEnqueueSVMFree,
                 [](auto& call, cl_command_queue, cl_uint count, void** starts, auto...) {
                   const cl_int error = call.forward();
                   for (cl_uint i = 0; i < count && error == CL_SUCCESS; ++i)
                     hostRanges().remove(starts[i]);
                   return error;
                 });
}

}  // namespace clferry::layer
