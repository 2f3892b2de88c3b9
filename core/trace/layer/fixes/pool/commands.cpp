#include "core/trace/layer/fixes/pool/commands.hpp"

#include <thread>

#include "core/trace/layer/common/extensions.hpp"
#include "core/trace/layer/common/kernels.hpp"
#include "core/trace/layer/common/per_context.hpp"
#include "core/trace/layer/fixes/pool/shelf.hpp"

namespace clferry::layer::pool {
namespace {

using Queues = Handles<cl_command_queue, std::shared_ptr<Progress>>;
using Arguments = KernelArguments<Object>;

/// What matters here of a call that enqueues.
struct Command {
  cl_command_queue queue = nullptr;
  cl_kernel kernel = nullptr;
  std::array<cl_mem, 2> named{};  ///< The last is the one that a transfer writes to.
  std::span<const cl_mem> listed{};
  std::size_t size = 0;
  const std::size_t* region = nullptr;  ///< In place of the size.
  Action action = Action::unknown;
  bool awaited = false;  ///< It is done when its call returns.

  /// True only if the call succeeds, since the driver has then checked the region.
  [[nodiscard]] bool overwrites(const Object& object) const {
    const bool writes =
        action == Action::upload || action == Action::fill || action == Action::copy;
    return writes && named[1] == object.handle && named[0] != object.handle &&
           (region == nullptr ? size : region[0] * region[1] * region[2]) == object.kind.elements();
  }
};

/// Of the arguments after the queue. A list comes after its length, and a region or a size after
/// the offsets.
Command commandOf(Action action, cl_command_queue queue, auto... arguments) {
  Command command{.queue = queue, .action = action};
  cl_uint number = 0;
  int numbers = 0;
  [[maybe_unused]] const auto note = [&]<class T>(T argument) {
    if constexpr (std::is_same_v<T, cl_kernel>) command.kernel = argument;
    if constexpr (std::is_same_v<T, cl_mem>) command.named = {command.named[1], argument};
    if constexpr (std::is_same_v<T, const cl_mem*>) command.listed = listAt(argument, number);
    if constexpr (std::is_same_v<T, std::size_t>) command.size = argument;
    if constexpr (std::is_same_v<T, const std::size_t*>) command.region = argument;
    if constexpr (std::is_same_v<T, cl_uint>) {
      number = argument;
      // A blocking write may return before it is done.
      if (numbers++ == 0 && command.named[1] != nullptr)
        command.awaited = argument != 0 && (action == Action::download || action == Action::map);
    }
  };
  (note(arguments), ...);
  return command;
}

/// What the driver's call came to.
enum class Result : std::uint8_t { enqueued, refused, lackedMemory };

Result resultOf(const void* mapped) {
  return mapped == nullptr ? Result::lackedMemory : Result::enqueued;
}

Result resultOf(cl_int error) {
  const bool lacked = error == CL_MEM_OBJECT_ALLOCATION_FAILURE || error == CL_OUT_OF_RESOURCES ||
                      error == CL_OUT_OF_HOST_MEMORY;
  return error == CL_SUCCESS ? Result::enqueued : lacked ? Result::lackedMemory : Result::refused;
}

/// `progress` is null for a queue that the layer has not seen made.
cl_int zero(Object& object, cl_command_queue queue, const std::shared_ptr<Progress>& progress) {
  // Behind a user event, the zeroes would hold up other queues that use the object.
  const auto shelf =
      queue == nullptr || awaitsUserEvent() ? PerContext<Shelf>::of(object.kind.context) : nullptr;
  const Owned<cl_command_queue> aside = shelf ? shelf->queue() : nullptr;
  if (aside) queue = aside.get();
  if (queue == nullptr) return CL_INVALID_COMMAND_QUEUE;
  cl_event event = nullptr;
  const auto enqueue = [&] { return object.kind.enqueueZeroes(queue, object.handle, &event); };
  cl_int error = enqueue();
  if (resultOf(error) == Result::lackedMemory && Shelf::giveAllBack()) error = enqueue();
  if (error != CL_SUCCESS) return error;
  driver().clFlush(queue);
  object.zeroes = own(event, driver().clReleaseEvent);
  object.zeroedIn = aside ? nullptr : progress;
  object.stale = false;
  return CL_SUCCESS;
}

using Events = std::vector<Owned<cl_event>>;

/// What a command's objects need before it runs.
struct Preparation {
  /// The zeroes that it waits for. A barrier would not do, since on PoCL's out-of-order queues the
  /// next barrier takes its place.
  Events awaited;
  Object* overwritten = nullptr;  ///< The command takes the place of this one's zeroes.
  cl_int error = CL_SUCCESS;      ///< Of zeroes that could not be enqueued.

  void add(Object& object, const Command& command, const std::shared_ptr<Progress>& queue) {
    const std::scoped_lock zeroing(object.zeroing);
    if (object.stale && command.overwrites(object) && !awaitsUserEvent()) {
      object.stale = false;  // At once, or another thread might zero what it has written.
      overwritten = &object;
      return;
    }
    if (object.stale && error == CL_SUCCESS) error = zero(object, command.queue, queue);
    if (!object.zeroes || (queue && queue->inOrder && object.zeroedIn == queue)) return;
    if (!isComplete(object.zeroes)) {
      awaited.push_back(object.zeroes);
    } else {
      object.zeroes = nullptr;
    }
  }
};

void noteDone(Progress& queue, std::uint64_t commands) {
  Owned<cl_event> needless;
  const Lock lock;
  queue.done = std::max(queue.done, commands);
  if (queue.done >= queue.beforeMarker) needless = std::move(queue.marker);
  queue.needsMarkers = queue.markerWanted = false;
}

void addMarker(cl_command_queue handle, Progress& queue, std::uint64_t after) {
  cl_event made = nullptr;
  driver().clEnqueueMarkerWithWaitList(handle, 0, nullptr, &made);
  Owned<cl_event> marker = own(made, driver().clReleaseEvent);
  const Lock lock;
  std::swap(queue.marker, marker);
  queue.beforeMarker = after;
}

std::vector<std::shared_ptr<Object>> objectsOf(const Command& command, const Lock& lock) {
  std::vector<std::shared_ptr<Object>> objects;
  const auto add = [&](cl_mem handle) {
    if (const auto* object = handle == nullptr ? nullptr : shared<Objects>().find(lock, handle))
      objects.push_back(*object);
  };
  std::ranges::for_each(command.named, add);
  std::ranges::for_each(command.listed, add);
  for (const KernelArgument& each : Arguments::of(lock, command.kernel)) add(each.as<cl_mem>());
  return objects;
}

/// Calls `next` with more events in its wait list. A list that is wrong stays so.
template <class... Rest>
auto callAfter([[maybe_unused]] const Events& more, auto next, cl_command_queue queue,
               Rest... rest) {
  if constexpr (isAmong<const cl_event*, Rest...>) {
    constexpr std::array isList{std::is_same_v<Rest, const cl_event*>...};
    constexpr auto place =
        static_cast<std::size_t>(std::ranges::find(isList, true) - isList.begin());
    std::tuple arguments(rest...);
    auto& count = std::get<place - 1>(arguments);
    auto& list = std::get<place>(arguments);
    if (!more.empty() && (count == 0) == (list == nullptr)) {
      std::vector<cl_event> all(list, list + count);
      for (const auto& event : more) all.push_back(event.get());
      count = static_cast<cl_uint>(all.size());
      list = all.data();
      return std::apply([&](auto... each) { return next(queue, each...); }, arguments);
    }
  }
  return next(queue, rest...);
}

/// What a function that enqueues gives when it fails so.
template <class Given>
Given failureOf(cl_int error, [[maybe_unused]] auto... arguments) {
  if constexpr (std::is_same_v<Given, cl_int>) {
    return error;
  } else {
    if (cl_int* place = std::get<cl_int*>(std::tuple(arguments...))) *place = error;
    return nullptr;
  }
}

/// A command must not see an earlier object's bytes. So if its objects cannot be zeroed, `enqueue`
/// is not called, and this gives the driver's reason.
cl_int carryOut(const Command& command, const std::function<Result(const Events&)>& enqueue) {
  std::vector<std::shared_ptr<Object>> objects;
  std::shared_ptr<Progress> queue;
  std::uint64_t earlier = 0;
  {
    const Lock lock;
    objects = objectsOf(command, lock);
    if (const auto* known = shared<Queues>().find(lock, command.queue)) queue = *known;
    earlier = queue ? queue->enqueued : 0;
  }
  Preparation first;
  for (const auto& object : objects) first.add(*object, command, queue);
  Result result = first.error == CL_SUCCESS ? enqueue(first.awaited) : Result::refused;
  if (result == Result::lackedMemory && Shelf::giveAllBack()) result = enqueue(first.awaited);
  const bool enqueued = result == Result::enqueued;
  if (!enqueued && first.overwritten != nullptr) first.overwritten->stale = true;
  std::uint64_t count = 0;
  bool marks = false;
  {
    const Lock lock;
    if (queue) count = ++queue->enqueued;
    for (const auto& object : objects) {
      if (!enqueued) object->reusable = false;
      if (!enqueued) continue;
      object->stale = false;
      object->maps +=
          (command.action == Action::map ? 1 : 0) - (command.action == Action::unmap ? 1 : 0);
      if (!command.awaited) object->noteUse(lock, queue, count);
    }
    marks = enqueued && queue && !queue->marker && std::exchange(queue->markerWanted, false);
  }
  if (enqueued && command.awaited && queue && queue->inOrder) {
    noteDone(*queue, earlier);
  } else if (marks) {
    addMarker(command.queue, *queue, count);
  }
  return first.error;
}

/// An extension's command, or one in a command buffer, may use any object that the program holds.
struct UnseenUses {
  std::atomic<bool> missed = false;

  static bool wants(std::string_view name) {
    return std::ranges::any_of(std::array{"clEnqueue", "clCommand", "clUpdate", "clCreateImage"},
                               [&](const char* start) { return name.starts_with(start); });
  }
  static void miss() { shared<UnseenUses>().missed = true; }
  static Word call(const ExtensionCall& call) {
    std::vector<std::shared_ptr<Object>> stale;
    shared<Objects>().forEach([&](const std::shared_ptr<Object>& object) {
      object->reusable = false;
      if (object->stale) stale.push_back(object);
    });
    // The driver's only thread may be in a callback, so the wait has an end.
    const std::uint64_t end = now() + 1'000'000'000;
    for (const auto& object : stale) {
      const std::scoped_lock zeroing(object->zeroing);
      if (object->stale) zero(*object, nullptr, nullptr);
      while (object->zeroes && !isComplete(object->zeroes) && now() < end)
        std::this_thread::yield();
    }
    return call.forward();
  }
};

void followQueues(Table& table) {
  wrap<&Table::clCreateCommandQueue, &Table::clCreateCommandQueueWithProperties>(
      table, [](auto next, auto... arguments) {
        cl_command_queue made = next(arguments...);
        if (made == nullptr) return made;
        const auto properties =
            infoOf<cl_bitfield>(driver().clGetCommandQueueInfo, made, CL_QUEUE_PROPERTIES);
        const bool inOrder = (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0;
        shared<Queues>().add(made, std::make_shared<Progress>(inOrder));
        return made;
      });
  followReferences<Queues, &Table::clRetainCommandQueue, &Table::clReleaseCommandQueue>(table);
  wrap<&Table::clFinish>(table, [](auto next, cl_command_queue handle) {
    const auto queue = shared<Queues>().find(handle);
    const auto enqueued = [&](const Lock&) { return queue ? queue->enqueued : 0; };
    const std::uint64_t earlier = enqueued(Lock());
    const cl_int error = next(handle);
    if (queue && error == CL_SUCCESS) noteDone(*queue, earlier);
    return error;
  });
}

}  // namespace

void followCommands(Table& table) {
  followQueues(table);
  Arguments::follow(table);
  Extensions<UnseenUses>::wrapIn(table);
  forEachFunction([&]<auto entry> {
    if constexpr (Declared<entry>::function.name.starts_with("clEnqueue")) {
      wrap<entry>(table, [](auto next, cl_command_queue queue, auto... rest) {
        if (!isAwake()) return next(queue, rest...);
        decltype(next(queue, rest...)) given{};
        const auto enqueue = [&](const Events& more) {
          return resultOf(given = callAfter(more, next, queue, rest...));
        };
        const cl_int error = carryOut(commandOf(Declared<entry>::function.action, queue, rest...),
                                      std::cref(enqueue));
        return error == CL_SUCCESS ? given : failureOf<decltype(given)>(error, rest...);
      });
    }
  });
}

bool seesAllCommands() { return !shared<UnseenUses>().missed; }

}  // namespace clferry::layer::pool
