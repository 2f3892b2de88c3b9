#include "core/layer/transfer.hpp"

namespace clferry::layer {

bool Transfer::liesIn(const Memory& memory) const {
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

cl_int Transfer::enqueue(cl_command_queue queue, Rows rows, std::size_t top,
                         std::span<const cl_event> waitList, cl_event* event) const {
  const auto call = [&](auto write, auto read, auto... place) {
    const auto count = static_cast<cl_uint>(waitList.size());
    const cl_event* list = count == 0 ? nullptr : waitList.data();
    return direction == Direction::up
               ? write(queue, object, CL_FALSE, place..., rows.start, count, list, event)
               : read(queue, object, CL_FALSE, place..., rows.start, count, list, event);
  };
  const cl_icd_dispatch& cl = driver();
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

}  // namespace clferry::layer
