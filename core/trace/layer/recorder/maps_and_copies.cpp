// Maps, and the commands that move data within the device.

#include "core/trace/layer/recorder/data.hpp"
#include "core/trace/layer/recorder/hooks.hpp"

namespace clferry::layer::recorder {
namespace {

void* carryOutMap(auto& call, cl_bool blocking, cl_map_flags flags) {
  call.setBlocking(blocking != CL_FALSE);
  call.data().flags = static_cast<std::uint32_t>(flags);
  void* start = call.forward();
  call.data().hostAddress = addressOf(start);
  return start;
}

void recordMaps(Table& table) {
  record<&Table::clEnqueueMapBuffer>(
      table, [](auto& call, auto, cl_mem buffer, cl_bool blocking, cl_map_flags flags,
                std::size_t offset, std::size_t size, auto...) {
        noteObject(call, buffer);
        call.data().offset = offset;
        call.data().bytes = size;
        return carryOutMap(call, blocking, flags);
      });
  record<&Table::clEnqueueMapImage>(
      table, [](auto& call, auto, cl_mem image, cl_bool blocking, cl_map_flags flags, auto,
                const std::size_t* region, auto...) {
        noteRegion(call, region, noteObject(call, image).info);
        return carryOutMap(call, blocking, flags);
      });
  record<&Table::clEnqueueUnmapMemObject>(
      table, [](auto& call, auto, cl_mem object, void* start, auto...) {
        noteObject(call, object);
        call.data().hostAddress = addressOf(start);
        if (const auto range = hostRangeAt(start)) {
          call.data().bytes = range->bytes;
          call.data().flags = static_cast<std::uint32_t>(range->flags);
        }
        return call.forward();
      });
  record<&Table::clEnqueueSVMMap>(table, [](auto& call, auto, cl_bool blocking, cl_map_flags flags,
                                            void* start, std::size_t size, auto...) {
    call.setBlocking(blocking != CL_FALSE);
    call.data().flags = static_cast<std::uint32_t>(flags);
    call.data().bytes = size;
    noteHost(call, start);
    return call.forward();
  });
}

/// The region is in the pixels of whichever is an image.
cl_int copyRegion(auto& call, cl_mem from, cl_mem to, const std::size_t* region) {
  const Memory source = shared<Memories>().find(from);
  const Memory target = noteObject(call, to);
  call.data().source = source.id;
  noteRegion(call, region, (source.info.pixelBytes != 0 ? source : target).info);
  return call.forward();
}

void recordCopies(Table& table) {
  record<&Table::clEnqueueCopyBufferRect, &Table::clEnqueueCopyImage,
         &Table::clEnqueueCopyBufferToImage>(
      table, [](auto& call, auto, cl_mem from, cl_mem to, auto, auto, const std::size_t* region,
                auto...) { return copyRegion(call, from, to, region); });
  record<&Table::clEnqueueCopyImageToBuffer>(
      table, [](auto& call, auto, cl_mem from, cl_mem to, auto, const std::size_t* region,
                auto...) { return copyRegion(call, from, to, region); });
  record<&Table::clEnqueueCopyBuffer>(table, [](auto& call, auto, cl_mem from, cl_mem to, auto,
                                                std::size_t offset, std::size_t size, auto...) {
    call.data().offset = offset;
    return copyRegion(call, from, to, Sides{size, 1, 1}.data());
  });
  record<&Table::clEnqueueFillBuffer>(table, [](auto& call, auto, cl_mem to, auto, auto,
                                                std::size_t offset, std::size_t size, auto...) {
    call.data().offset = offset;
    return copyRegion(call, nullptr, to, Sides{size, 1, 1}.data());
  });
  record<&Table::clEnqueueFillImage>(
      table, [](auto& call, auto, cl_mem to, auto, auto, const std::size_t* region, auto...) {
        return copyRegion(call, nullptr, to, region);
      });
  record<&Table::clEnqueueSVMMemFill>(
      table, [](auto& call, auto, auto, auto, auto, std::size_t size, auto...) {
        call.data().bytes = size;
        return call.forward();
      });
  // A migration may drop the contents of several objects, and none of them is named.
  record<&Table::clEnqueueMigrateMemObjects>(
      table, [](auto& call, auto, auto, auto, cl_mem_migration_flags flags, auto...) {
        call.data().flags = static_cast<std::uint32_t>(flags);
        return call.forward();
      });
}

}  // namespace

void recordMapsAndCopies(Table& table) {
  recordMaps(table);
  recordCopies(table);
}

}  // namespace clferry::layer::recorder
