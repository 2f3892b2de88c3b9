// Maps, and the commands that move data within the device.

#include "core/layer/calls/hooks.hpp"
#include "core/layer/calls/host_data.hpp"
#include "core/layer/host_memory.hpp"

namespace clferry::layer {
namespace {

/// The record must have its bytes.
void* carryOutMap(auto& call, const Memory* memory, cl_bool blocking, cl_map_flags flags) {
  format::Call& record = call.record();
  record.blocking = blocking != CL_FALSE;
  record.flags = static_cast<std::uint32_t>(flags);
  void* start = call.forward();
  if (start == nullptr) return start;
  const bool programs = memory != nullptr && (memory->flags & CL_MEM_USE_HOST_PTR) != 0;
  hostRanges().add(
      start,
      {record.bytes, programs ? format::HostMemory::ordinary : format::HostMemory::pinned, flags});
  record.hostAddress = addressOf(start);
  return start;
}

constexpr auto mapBuffer = [](auto& call, cl_command_queue, cl_mem buffer, cl_bool blocking,
                              cl_map_flags flags, std::size_t offset, std::size_t size, auto...) {
  call.record().offset = offset;
  call.record().bytes = size;
  return carryOutMap(call, call.about(buffer, flags != CL_MAP_READ).get(), blocking, flags);
};

constexpr auto mapImage = [](auto& call, cl_command_queue, cl_mem image, cl_bool blocking,
                             cl_map_flags flags, auto, const std::size_t* region, auto...) {
  const auto memory = call.about(image, flags != CL_MAP_READ);
  noteRegion(call, region, memory.get());
  return carryOutMap(call, memory.get(), blocking, flags);
};

constexpr auto unmap = [](auto& call, cl_command_queue, cl_mem object, void* start, auto...) {
  call.about(object, false);
  const cl_int error = call.forward();
  call.record().hostAddress = addressOf(start);
  if (const auto range = error == CL_SUCCESS ? hostRanges().remove(start) : std::nullopt) {
    call.record().bytes = range->bytes;
    call.record().flags = static_cast<std::uint32_t>(range->flags);
  }
  return error;
};

/// The region is in the pixels of whichever is an image.
cl_int copyRegion(auto& call, cl_mem from, cl_mem to, const std::size_t* region) {
  const auto source = objects().memories.find(from);
  const auto target = call.about(to, true);
  if (source) call.record().source = source->id;
  noteRegion(call, region, (source && source->pixelBytes != 0 ? source : target).get());
  return call.forward();
}

void hookCopies(cl_icd_dispatch& table) {
  constexpr auto regionLast = [](auto& call, auto, cl_mem from, cl_mem to, auto, auto,
                                 const std::size_t* region,
                                 auto...) { return copyRegion(call, from, to, region); };
  CLFERRY_RECORD(clEnqueueCopyBufferRect, regionLast);
  CLFERRY_RECORD(clEnqueueCopyImage, regionLast);
  CLFERRY_RECORD(clEnqueueCopyBufferToImage, regionLast);
  CLFERRY_RECORD(clEnqueueCopyImageToBuffer,
                 [](auto& call, auto, cl_mem from, cl_mem to, auto, const std::size_t* region,
                    auto...) { return copyRegion(call, from, to, region); });
  CLFERRY_RECORD(clEnqueueCopyBuffer, [](auto& call, auto, cl_mem from, cl_mem to, auto,
                                         std::size_t offset, std::size_t size, auto...) {
    call.record().offset = offset;
    return copyRegion(call, from, to, Sides{size, 1, 1}.data());
  });
  CLFERRY_RECORD(clEnqueueFillBuffer, [](auto& call, auto, cl_mem to, auto, auto,
                                         std::size_t offset, std::size_t size, auto...) {
    call.record().offset = offset;
    return copyRegion(call, nullptr, to, Sides{size, 1, 1}.data());
  });
  CLFERRY_RECORD(clEnqueueFillImage,
                 [](auto& call, auto, cl_mem to, auto, auto, const std::size_t* region, auto...) {
                   return copyRegion(call, nullptr, to, region);
                 });
  CLFERRY_RECORD(clEnqueueMigrateMemObjects, timesOnly);
}

void hookSharedMemory(cl_icd_dispatch& table) {
  CLFERRY_RECORD(clEnqueueSVMMap, [](auto& call, auto, cl_bool blocking, cl_map_flags flags,
                                     void* start, std::size_t size, auto...) {
    call.record().blocking = blocking != CL_FALSE;
    call.record().flags = static_cast<std::uint32_t>(flags);
    call.record().bytes = size;
    noteHost(call, start);
    return call.forward();
  });
  CLFERRY_RECORD(clEnqueueSVMUnmap, timesOnly);
  CLFERRY_RECORD(clEnqueueSVMMemcpy,
                 [](auto& call, auto, cl_bool blocking, auto, auto, std::size_t size, auto...) {
                   call.record().blocking = blocking != CL_FALSE;
                   call.record().bytes = size;
                   return call.forward();
                 });
  CLFERRY_RECORD(clEnqueueSVMMemFill,
                 [](auto& call, auto, auto, auto, auto, std::size_t size, auto...) {
                   call.record().bytes = size;
                   return call.forward();
                 });
  CLFERRY_RECORD(clEnqueueSVMMigrateMem, timesOnly);
}

}  // namespace

void hookMapsAndCopies(cl_icd_dispatch& table) {
  CLFERRY_RECORD(clEnqueueMapBuffer, mapBuffer);
  CLFERRY_RECORD(clEnqueueMapImage, mapImage);
  CLFERRY_RECORD(clEnqueueUnmapMemObject, unmap);
  hookCopies(table);
  hookSharedMemory(table);
}

}  // namespace clferry::layer
