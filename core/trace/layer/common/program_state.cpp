#include "core/trace/layer/common/program_state.hpp"

#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <set>

#include "core/trace/layer/common/extensions.hpp"
#include "core/trace/layer/common/handles.hpp"
#include "core/trace/layer/common/queries.hpp"

namespace clferry::layer {
namespace {

struct Watched {
  Table driver{};
  std::multimap<std::uintptr_t, HostRange> ranges;
  /// The program has asked for an extension's allocator, whose pointers may be the device's own.
  std::atomic<bool> foreignPointers = false;
  std::atomic<bool> callbacks = false;

  std::atomic<bool> anyUserEvent = false;
  Handles<cl_event, bool> userEvents;
  std::set<cl_event> unset;
  std::set<cl_event> awaited;  ///< Of those.
  bool unseenWaitLists = false;
};

Watched& watched() { return shared<Watched>(); }

int& callbacksUnderWay() {
  thread_local int count = 0;
  return count;
}

/// It cannot tell where an extension's wait list is, so that may hold any user event.
struct ExtensionWaits {
  static bool wants(std::string_view name) {
    if (name.starts_with("clDeviceMemAlloc")) watched().foreignPointers = true;
    return name.starts_with("clEnqueue");
  }
  static void miss() {
    const Lock lock;
    watched().unseenWaitLists = true;
  }
  static Word call(const ExtensionCall& call) {
    {
      const Lock lock;
      watched().awaited.insert(watched().unset.begin(), watched().unset.end());
    }
    return call.forward();
  }
};

void forgetUserEvent(cl_event event) {
  const Lock lock;
  watched().unset.erase(event);
  watched().awaited.erase(event);
}

void watchUserEvents(Table& table) {
  wrap<&Table::clCreateUserEvent>(table, [](auto next, auto... arguments) {
    cl_event made = next(arguments...);
    if (made == nullptr) return made;
    watched().anyUserEvent = true;
    watched().userEvents.add(made, true);
    const Lock lock;
    watched().unset.insert(made);
    return made;
  });
  wrap<&Table::clSetUserEventStatus>(table, [](auto next, cl_event event, cl_int status) {
    if (status <= CL_COMPLETE) forgetUserEvent(event);
    return next(event, status);
  });
  wrap<&Table::clRetainEvent>(table, [](auto next, cl_event event) {
    if (watched().anyUserEvent) watched().userEvents.retain(event);
    return next(event);
  });
  wrap<&Table::clReleaseEvent>(table, [](auto next, cl_event event) {
    // What waits for it now waits for ever, so it stays among the awaited.
    if (watched().anyUserEvent && watched().userEvents.release(event)) {
      const Lock lock;
      watched().unset.erase(event);
    }
    return next(event);
  });
  wrapEnqueues(table, [](auto next, auto... arguments) {
    if (const auto list = waitListAmong(arguments...); !list.empty() && watched().anyUserEvent) {
      const Lock lock;
      for (cl_event event : list) {
        if (watched().unset.contains(event)) watched().awaited.insert(event);
      }
    }
    return next(arguments...);
  });
  Extensions<ExtensionWaits>::wrapIn(table);
}

/// Has the driver run a callback once, with this thread marked meanwhile. `Given` are the
/// callback's parameters before the program's own data.
template <class... Given>
cl_int askForMarked(auto ask, std::type_identity_t<void (*)(Given..., void*)> function,
                    void* data) {
  if (function == nullptr) return ask(function, data);
  using Callback = std::pair<decltype(function), void*>;
  const auto run = [](Given... given, void* wanted) {
    const std::unique_ptr<Callback> callback(static_cast<Callback*>(wanted));
    ++callbacksUnderWay();
    callback->first(given..., callback->second);
    --callbacksUnderWay();
  };
  auto* callback = new Callback(function, data);
  const cl_int error = ask(+run, callback);
  if (error != CL_SUCCESS) delete callback;
  return error;
}

void watchCallbacks(Table& table) {
  wrap<&Table::clSetEventCallback>(
      table, [](auto next, cl_event event, cl_int when, auto function, void* data) {
        return askForMarked<cl_event, cl_int>(std::bind_front(next, event, when), function, data);
      });
  wrap<&Table::clSetMemObjectDestructorCallback, &Table::clSetContextDestructorCallback>(
      table, [](auto next, auto object, auto function, void* data) {
        return askForMarked<decltype(object)>(std::bind_front(next, object), function, data);
      });
  wrap<&Table::clSetEventCallback, &Table::clSetMemObjectDestructorCallback,
       &Table::clSetContextDestructorCallback, &Table::clEnqueueNativeKernel,
       &Table::clEnqueueSVMFree>(table, [](auto next, auto... arguments) {
    watched().callbacks = true;
    return next(arguments...);
  });
}

void* addRange(void* start, HostRange range) {
  const Lock lock;
  if (start != nullptr) watched().ranges.emplace(addressOf(start), range);
  return start;
}

void* addMapped(void* start, cl_mem object, std::size_t bytes, cl_map_flags flags) {
  if (start == nullptr) return start;
  const auto made = infoOf<cl_mem_flags>(watched().driver.clGetMemObjectInfo, object, CL_MEM_FLAGS);
  using enum format::HostMemory;
  return addRange(start, {bytes, (made & CL_MEM_USE_HOST_PTR) != 0 ? ordinary : pinned, flags});
}

void removeRange(const void* start) {
  const Lock lock;
  watched().ranges.extract(addressOf(start));
}

void watchHostMemory(Table& table) {
  wrap<&Table::clEnqueueMapBuffer>(
      table, [](auto next, auto queue, cl_mem buffer, auto blocking, cl_map_flags flags,
                auto offset, std::size_t size, auto... rest) {
        return addMapped(next(queue, buffer, blocking, flags, offset, size, rest...), buffer, size,
                         flags);
      });
  wrap<&Table::clEnqueueMapImage>(
      table, [](auto next, auto queue, cl_mem image, auto blocking, cl_map_flags flags, auto origin,
                const std::size_t* region, auto... rest) {
        void* start = next(queue, image, blocking, flags, origin, region, rest...);
        if (start == nullptr) return start;
        const std::size_t pixel = memoryInfoOf(watched().driver, image).pixelBytes;
        return addMapped(start, image, pixel * region[0] * region[1] * region[2], flags);
      });
  wrap<&Table::clEnqueueUnmapMemObject>(
      table, [](auto next, auto queue, auto object, void* start, auto... rest) {
        const cl_int error = next(queue, object, start, rest...);
        if (error == CL_SUCCESS) removeRange(start);
        return error;
      });
  wrap<&Table::clSVMAlloc>(
      table, [](auto next, auto context, auto flags, std::size_t size, auto alignment) {
        return addRange(next(context, flags, size, alignment), {size, format::HostMemory::svm});
      });
  wrap<&Table::clSVMFree>(table, [](auto next, auto context, void* start) {
    next(context, start);
    removeRange(start);
  });
  wrap<&Table::clEnqueueSVMFree>(
      table, [](auto next, auto queue, cl_uint count, void** starts, auto... rest) {
        const cl_int error = next(queue, count, starts, rest...);
        if (error == CL_SUCCESS) std::ranges::for_each(listAt(starts, count), removeRange);
        return error;
      });
}

}  // namespace

void watchProgram(Table& table) {
  watched().driver = table;
  watchUserEvents(table);
  watchCallbacks(table);
  watchHostMemory(table);
}

bool awaitsUserEvent() {
  const Lock lock;
  return !watched().awaited.empty() || (watched().unseenWaitLists && !watched().unset.empty());
}

bool insideCallback() { return callbacksUnderWay() > 0; }

bool usesCallbacks() { return watched().callbacks; }

std::optional<HostRange> hostRangeAt(const void* start) {
  const Lock lock;
  const auto found = watched().ranges.find(addressOf(start));
  return found == watched().ranges.end() ? std::nullopt : std::optional(found->second);
}

format::HostMemory hostMemoryAt(const void* pointer) {
  if (pointer == nullptr) return format::HostMemory::none;
  const Lock lock;
  const auto after = watched().ranges.upper_bound(addressOf(pointer));
  if (after == watched().ranges.begin()) return format::HostMemory::ordinary;
  const auto& [start, range] = *std::prev(after);
  return addressOf(pointer) - start < range.bytes ? range.kind : format::HostMemory::ordinary;
}

bool mayTouch(const void* pointer) {
  return !watched().foreignPointers && hostMemoryAt(pointer) != format::HostMemory::svm;
}

}  // namespace clferry::layer
