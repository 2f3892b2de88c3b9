#include "core/trace/layer/common/transfer.hpp"

namespace clferry::layer {
namespace {

Sides sidesAt(const std::size_t* three) {
  return three == nullptr ? Sides() : Sides{three[0], three[1], three[2]};
}

TransferCall callFor(const Transfer& transfer, cl_command_queue queue, cl_bool blocking,
                     cl_uint waits, const cl_event* waitList, cl_event* event, bool plain) {
  return {transfer,
          queue,
          blocking != CL_FALSE,
          listAt(waitList, waits),
          event,
          plain && (waits == 0) == (waitList == nullptr)};
}

}  // namespace

bool Transfer::liesIn(const MemoryInfo& memory) const {
  const auto fits = [](std::size_t start, std::size_t length, std::size_t room) {
    return length > 0 && start <= room && length <= room - start;
  };
  if (region[2] != 1 || origin[2] != 0 || host.start == nullptr || host.pitch < host.rowBytes)
    return false;
  if (form == Form::image) {
    return memory.type == CL_MEM_OBJECT_IMAGE2D && fits(origin[0], region[0], memory.sides[0]) &&
           fits(origin[1], region[1], memory.sides[1]);
  }
  if (memory.type != CL_MEM_OBJECT_BUFFER) return false;
  if (form == Form::linear) return fits(origin[0], region[0], memory.bytes);
  return fits(origin[0], region[0], objectPitch) &&
         fits(origin[1], region[1], memory.bytes / objectPitch);
}

cl_int Transfer::enqueue(const Table& cl, cl_command_queue queue, Rows rows, std::size_t top,
                         std::span<const cl_event> waitList, cl_event* event) const {
  const auto call = [&](auto write, auto read, auto... place) {
    const auto count = static_cast<cl_uint>(waitList.size());
    const cl_event* list = count == 0 ? nullptr : waitList.data();
    return direction == Direction::up
               ? write(queue, object, CL_FALSE, place..., rows.start, count, list, event)
               : read(queue, object, CL_FALSE, place..., rows.start, count, list, event);
  };
  if (form == Form::linear) {
    return call(cl.clEnqueueWriteBuffer, cl.clEnqueueReadBuffer, origin[0] + top,
                rows.bytes().size());
  }
  const Sides from{origin[0], origin[1] + top, 0};
  const Sides sides{region[0], rows.count, 1};
  const Sides corner{};
  constexpr std::size_t noSlices = 0;
  return form == Form::image
             ? call(cl.clEnqueueWriteImage, cl.clEnqueueReadImage, from.data(), sides.data(),
                    rows.pitch, noSlices)
             : call(cl.clEnqueueWriteBufferRect, cl.clEnqueueReadBufferRect, from.data(),
                    corner.data(), sides.data(), objectPitch, noSlices, rows.pitch, noSlices);
}

Transfer wholeOf(cl_mem object, const MemoryInfo& memory, const void* host) {
  std::byte* start = HostPointer(host).start;
  if (memory.pixelBytes == 0)
    return {.object = object, .region = {memory.bytes, 1, 1}, .host = {start, memory.bytes, 1}};
  return {.form = Transfer::Form::image,
          .object = object,
          .region = memory.sides,
          .host = {start, memory.sides[0] * memory.pixelBytes, memory.sides[1]}};
}

TransferCall transferCallOf(const Table&, cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                            std::size_t offset, std::size_t size, HostPointer host, cl_uint waits,
                            const cl_event* waitList, cl_event* event) {
  const Transfer transfer{.direction = host.direction,
                          .object = buffer,
                          .origin = {offset, 0, 0},
                          .region = {size, 1, 1},
                          .host = {host.start, size, 1},
                          .offset = offset};
  return callFor(transfer, queue, blocking, waits, waitList, event, true);
}

TransferCall transferCallOf(const Table&, cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                            const std::size_t* origin, const std::size_t* hostOrigin,
                            const std::size_t* region, std::size_t pitch, std::size_t slicePitch,
                            std::size_t hostPitch, std::size_t hostSlicePitch, HostPointer host,
                            cl_uint waits, const cl_event* waitList, cl_event* event) {
  Transfer transfer{host.direction, Transfer::Form::rectangle, buffer, sidesAt(origin),
                    sidesAt(region)};
  const std::size_t width = transfer.region[0];
  const std::size_t height = transfer.region[1];
  const auto startOf = [height](Sides corner, std::size_t row, std::size_t slice) {
    return corner[0] + corner[1] * row + corner[2] * (slice == 0 ? row * height : slice);
  };
  transfer.objectPitch = std::max<std::size_t>(pitch == 0 ? width : pitch, 1);
  transfer.offset = startOf(transfer.origin, transfer.objectPitch, slicePitch);
  transfer.host = {host.start, width, height, hostPitch == 0 ? width : hostPitch};
  if (host.start != nullptr)
    transfer.host.start += startOf(sidesAt(hostOrigin), transfer.host.pitch, hostSlicePitch);
  return callFor(
      transfer, queue, blocking, waits, waitList, event,
      origin != nullptr && hostOrigin != nullptr && slicePitch == 0 && hostSlicePitch == 0);
}

TransferCall transferCallOf(const Table& cl, cl_command_queue queue, cl_mem image, cl_bool blocking,
                            const std::size_t* origin, const std::size_t* region, std::size_t pitch,
                            std::size_t slicePitch, HostPointer host, cl_uint waits,
                            const cl_event* waitList, cl_event* event) {
  Transfer transfer{host.direction, Transfer::Form::image, image, sidesAt(origin), sidesAt(region)};
  const MemoryInfo memory = memoryInfoOf(cl, image);
  const std::size_t row = transfer.region[0] * memory.pixelBytes;
  transfer.host = {host.start, row, transfer.region[1], pitch == 0 ? row : pitch};
  const auto [x, y, z] = transfer.origin;
  transfer.offset = ((z * memory.sides[1] + y) * memory.sides[0] + x) * memory.pixelBytes;
  return callFor(transfer, queue, blocking, waits, waitList, event,
                 origin != nullptr && slicePitch == 0);
}

}  // namespace clferry::layer
