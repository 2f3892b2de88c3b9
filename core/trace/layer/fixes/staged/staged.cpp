// The fix `staged`: which of the program's transfers are staged, and what the program sees of them.

#include <functional>
#include <set>

#include <pthread.h>

#include "core/trace/layer/common/per_context.hpp"
#include "core/trace/layer/common/program_state.hpp"
#include "core/trace/layer/fixes/staged/gate.hpp"
#include "core/trace/layer/fixes/staged/stager.hpp"

namespace clferry::layer::staged {
namespace {

/// The first is the program's own memory, and the others forbid some or all host access.
constexpr cl_mem_flags unstagedFlags =
    CL_MEM_USE_HOST_PTR | CL_MEM_HOST_NO_ACCESS | CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY;

/// That of a staged transfer's first piece, which the program takes for that of the whole.
struct StagedEvent {
  std::shared_ptr<std::remove_pointer_t<cl_command_queue>> queue;  ///< The program's.
  cl_ulong end = 0;                                                ///< Of the last piece.
};
using StagedEvents = Handles<cl_event, StagedEvent>;

/// Objects that the program made with CL_MEM_COPY_HOST_PTR, and the layer without it.
using FilledObjects = std::set<cl_mem>;

bool isOrdinary(const void* host) {
  return hostMemoryAt(host) == format::HostMemory::ordinary && mayTouch(host);
}

bool isNvidias(cl_device_id device) {
  constexpr cl_uint nvidia = 0x10de;
  return infoOf<cl_uint>(driver().clGetDeviceInfo, device, CL_DEVICE_VENDOR_ID) == nvidia;
}

/// With NVIDIA's driver, an object with CL_MEM_ALLOC_HOST_PTR lies on the device all the same.
bool liesOn(cl_device_id device, const MemoryInfo& memory) {
  return (memory.flags & CL_MEM_ALLOC_HOST_PTR) == 0 || isNvidias(device);
}

void giveEvent(const TransferCall& call, const PinnedRing::Moved& moved) {
  driver().clRetainEvent(*call.event = moved.first.get());
  driver().clRetainCommandQueue(call.queue);
  shared<StagedEvents>().add(*call.event,
                             {{call.queue, driver().clReleaseCommandQueue}, moved.end});
}

/// Gives the call's error code. `plain` is the driver's own way.
cl_int carryOut(const TransferCall& call, const std::function<cl_int()>& plain) {
  const Transfer& transfer = call.transfer;
  // A driver's blocking write may return before a user event is set, and a staged one cannot.
  // A call that did not wait must not wait for a driver whose thread may be in a callback.
  if ((!call.blocking && usesCallbacks()) || !call.plain ||
      (transfer.bytes() < smallestThatGains && !run().forced()) ||
      !isOrdinary(transfer.host.start) || awaitsUserEvent() || insideCallback()) {
    return plain();
  }
  const auto query = driver().clGetCommandQueueInfo;
  auto* context = infoOf<cl_context>(query, call.queue, CL_QUEUE_CONTEXT);
  auto* device = infoOf<cl_device_id>(query, call.queue, CL_QUEUE_DEVICE);
  const auto properties = infoOf<cl_bitfield>(query, call.queue, CL_QUEUE_PROPERTIES);
  const MemoryInfo memory = memoryInfoOf(driver(), transfer.object);
  const auto stager = PerContext<Stager>::of(context);
  if (!stager || memory.context != context || (memory.flags & unstagedFlags) != 0 ||
      (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0 || !transfer.liesIn(memory) ||
      !liesOn(device, memory)) {
    return plain();
  }

  const Race::Turn turn =
      stager->turnFor(device, {transfer.direction, call.blocking, transfer.bytes()});
  const auto patience = call.blocking ? Claim::Patience::endless : Claim::Patience::none;
  const auto timed = [&](const auto& way) {
    const std::uint64_t start = now();
    const cl_int error = way();
    if (turn.timed && error == CL_SUCCESS) stager->race().record(turn, Nanos(now() - start));
    return error;
  };
  if (!turn.staged) {
    const bool alone = turn.timed && Claim(call.queue, call.waitList, patience).holds();
    return alone ? timed(plain) : plain();
  }
  const auto staged = [&] {
    const bool withStamps = call.event != nullptr && (properties & CL_QUEUE_PROFILING_ENABLE) != 0;
    const auto moved = stager->move(call, device, withStamps);
    if (moved && call.event != nullptr) giveEvent(call, *moved);
    return moved ? CL_SUCCESS : CL_OUT_OF_RESOURCES;
  };
  if (const Claim claim(call.queue, call.waitList, patience);
      claim.holds() && timed(staged) == CL_SUCCESS)
    return CL_SUCCESS;
  return plain();
}

void stageWritesAndReads(Table& table) {
  wrap<&Table::clCreateCommandQueue, &Table::clCreateCommandQueueWithProperties>(
      table, [](auto next, cl_context context, cl_device_id device, auto... rest) {
        cl_command_queue made = next(context, device, rest...);
        if (made != nullptr && Stager::suits(device, smallestThatGains)) beginGuarding();
        return made;
      });
  wrap<&Table::clEnqueueWriteBuffer, &Table::clEnqueueReadBuffer, &Table::clEnqueueWriteBufferRect,
       &Table::clEnqueueReadBufferRect, &Table::clEnqueueWriteImage, &Table::clEnqueueReadImage>(
      table, [](auto next, auto... arguments) {
        const auto plain = [&] { return next(arguments...); };
        return carryOut(transferCallOf(driver(), arguments...), std::cref(plain));
      });
  followReferences<StagedEvents, &Table::clRetainEvent, &Table::clReleaseEvent>(table);
  wrap<&Table::clGetEventInfo>(table, [](auto next, cl_event event, cl_event_info which,
                                         std::size_t room, void* value, std::size_t* size) {
    const cl_int error = next(event, which, room, value, size);
    if (which != CL_EVENT_COMMAND_QUEUE || error != CL_SUCCESS) return error;
    if (const auto queue = shared<StagedEvents>().find(event).queue)
      changeAnswer(value, [&](cl_ulong) { return addressOf(queue.get()); });
    return error;
  });
  wrap<&Table::clGetEventProfilingInfo>(table, [](auto next, cl_event event, cl_uint which,
                                                  std::size_t room, void* value,
                                                  std::size_t* size) {
    const cl_int error = next(event, which, room, value, size);
    const bool isEnd = which == CL_PROFILING_COMMAND_END || which == CL_PROFILING_COMMAND_COMPLETE;
    if (isEnd && error == CL_SUCCESS) {
      const cl_ulong end = shared<StagedEvents>().find(event).end;
      changeAnswer(value, [&](cl_ulong own) { return std::max(own, end); });
    }
    return error;
  });
}

/// For CL_MEM_COPY_HOST_PTR: makes the object with `bare`, which is given other flags, and fills
/// it. Null if it was not staged. An image's `bytes` are 0, as they are known only once it is made.
cl_mem madeAndFilled(cl_context context, cl_mem_flags flags, Bytes bytes, const void* host,
                     const std::function<cl_mem(cl_mem_flags)>& bare) {
  // With no other flag, a driver might report READ_WRITE where it would have reported none.
  const bool copies = (flags & CL_MEM_COPY_HOST_PTR) != 0 && flags != CL_MEM_COPY_HOST_PTR;
  if (!copies || (flags & (unstagedFlags | CL_MEM_ALLOC_HOST_PTR)) != 0 || usesCallbacks() ||
      !isOrdinary(host)) {
    return nullptr;
  }
  const auto stager = PerContext<Stager>::of(context);
  if (!stager) return nullptr;
  // With several devices, only the driver knows which will need the data.
  const auto devices = listOf<cl_device_id>(driver().clGetContextInfo, context, CL_CONTEXT_DEVICES);
  if (devices.size() != 1 || !Stager::suits(devices[0], bytes == 0 ? smallestThatGains : bytes))
    return nullptr;
  // That driver's images report the pointer that they were copied from.
  if (bytes == 0 && isNvidias(devices[0])) return nullptr;
  cl_mem made = bare(flags & ~cl_mem_flags{CL_MEM_COPY_HOST_PTR});
  if (made == nullptr) return nullptr;
  const MemoryInfo memory = memoryInfoOf(driver(), made);
  const Transfer whole = wholeOf(made, memory, host);
  const auto forget = [](cl_mem gone, void*) {
    const Lock lock;
    shared<FilledObjects>().erase(gone);
  };
  if (!whole.liesIn(memory) ||
      !stager->turnFor(devices[0], {Direction::up, true, memory.bytes}).staged ||
      driver().clSetMemObjectDestructorCallback(made, forget, nullptr) != CL_SUCCESS ||
      !stager->move({whole}, devices[0], false)) {
    driver().clReleaseMemObject(made);
    return nullptr;
  }
  const Lock lock;
  shared<FilledObjects>().insert(made);
  return made;
}

/// An object that shares another's bytes has its flags.
bool wasFilled(cl_mem object) {
  while (object != nullptr) {
    if (const Lock lock; shared<FilledObjects>().contains(object)) return true;
    object = infoOf<cl_mem>(driver().clGetMemObjectInfo, object, CL_MEM_ASSOCIATED_MEMOBJECT);
  }
  return false;
}

/// `middle` are the arguments between the flags and the host's memory.
cl_mem create(auto next, cl_context context, cl_mem_flags flags, Bytes bytes, bool packed,
              void* host, cl_int* error, auto... middle) {
  const auto bare = [&](cl_mem_flags other) {
    return next(context, other, middle..., nullptr, nullptr);
  };
  cl_mem made = packed ? madeAndFilled(context, flags, bytes, host, std::cref(bare)) : nullptr;
  if (made == nullptr) return next(context, flags, middle..., host, error);
  if (error != nullptr) *error = CL_SUCCESS;
  return made;
}

void stageCreations(Table& table) {
  wrap<&Table::clCreateBuffer>(
      table, [](auto next, auto context, auto flags, std::size_t size, void* host, cl_int* error) {
        return create(next, context, flags, size, true, host, error, size);
      });
  wrap<&Table::clCreateImage>(table, [](auto next, auto context, auto flags, auto format,
                                        const cl_image_desc* shape, void* host, cl_int* error) {
    const bool packed = shape != nullptr && shape->image_row_pitch == 0 &&
                        shape->image_slice_pitch == 0 && shape->buffer == nullptr;
    return create(next, context, flags, 0, packed, host, error, format, shape);
  });
  wrap<&Table::clCreateImage2D>(table, [](auto next, auto context, auto flags, auto format,
                                          auto width, auto height, std::size_t pitch, void* host,
                                          cl_int* error) {
    return create(next, context, flags, 0, pitch == 0, host, error, format, width, height, pitch);
  });
  wrap<&Table::clGetMemObjectInfo>(table, [](auto next, cl_mem object, cl_mem_info which,
                                             std::size_t room, void* value, std::size_t* size) {
    const cl_int error = next(object, which, room, value, size);
    if (which == CL_MEM_FLAGS && error == CL_SUCCESS && wasFilled(object))
      changeAnswer(value, [](cl_ulong flags) { return flags | CL_MEM_COPY_HOST_PTR; });
    return error;
  });
}

}  // namespace
}  // namespace clferry::layer::staged

void clferry::layer::stageTransfers(Table& table, FixRun run) {
  staged::driver() = table;
  staged::run() = run;
  pthread_atfork(nullptr, nullptr, staged::Stager::stopAll);
  staged::guardQueues(table);
  PerContext<staged::Stager>::follow(table);
  staged::stageWritesAndReads(table);
  staged::stageCreations(table);
}
