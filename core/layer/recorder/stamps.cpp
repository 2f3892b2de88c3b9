#include "core/layer/recorder/stamps.hpp"

#include <list>
#include <unordered_map>

namespace clferry::layer::recorder {
namespace {

/// In nanoseconds. NVIDIA's driver takes 7 µs for an event, which a longer command hardly feels.
constexpr std::uint64_t longestShort = 100'000;
constexpr std::uint32_t proofOfShort = 8;
constexpr std::uint64_t commandsForSample = 32;
constexpr std::size_t mostSeries = 8192;

/// So that a series soon learns of its times, and a program that never waits piles up no events.
constexpr std::size_t commandsBetweenCollections = 32;
/// Out of order, commands may have ended behind one that has not. This bounds the search for them.
constexpr std::size_t mostPassedOver = 16;

struct Awaited {
  std::list<Stamped> commands;
  bool outOfOrder = false;
};

struct Stamps {
  std::map<Id, Awaited> byQueue;
  std::size_t added = 0;
  std::atomic<bool> any = false;
  std::atomic<bool> holdsNone = false;
};

void takeStamps(const Stamped& command, cl_int status) {
  if (status != CL_COMPLETE) return;
  const auto stamp = [&](cl_profiling_info which) {
    return infoOf<cl_ulong>(driver().clGetEventProfilingInfo, command.event, which);
  };
  const cl_ulong start = stamp(CL_PROFILING_COMMAND_START);
  const cl_ulong end = stamp(CL_PROFILING_COMMAND_END);
  command.record->queued = stamp(CL_PROFILING_COMMAND_QUEUED);
  command.record->start = start;
  command.record->end = end;
  if (command.series && end != 0) command.series->note(end - start);
  if (command.afterwards) command.afterwards();
}

/// The driver calls back before it destroys the event.
void leaveToCallback(Stamped command) {
  cl_event event = command.event;
  const auto take = [](cl_event, cl_int status, void* data) {
    takeStamps(*std::unique_ptr<Stamped>(static_cast<Stamped*>(data)), status);
  };
  // If the driver refuses, it is never freed, since the command may still write to what it holds.
  driver().clSetEventCallback(event, CL_COMPLETE, take, new Stamped(std::move(command)));
  driver().clReleaseEvent(event);
}

void takeEnded(Awaited& awaited) {
  std::size_t mayPassOver = awaited.outOfOrder ? mostPassedOver : 0;
  for (auto each = awaited.commands.begin(); each != awaited.commands.end();) {
    const auto status =
        infoOf<cl_int>(driver().clGetEventInfo, each->event, CL_EVENT_COMMAND_EXECUTION_STATUS);
    if (status > CL_COMPLETE) {
      if (mayPassOver-- == 0) return;
      ++each;
      continue;
    }
    takeStamps(*each, status);
    driver().clReleaseEvent(each->event);
    each = awaited.commands.erase(each);
  }
}

}  // namespace

// The sample is scattered, so that it cannot fall in step with the program's loop.
bool Series::wantsStamps() {
  return shortInARow_.load(std::memory_order_relaxed) < proofOfShort ||
         mixed(mixed(++commands_, id_), 1) % commandsForSample == 0;
}

void Series::note(std::uint64_t time) {
  shortInARow_ = time > longestShort ? 0 : std::min(shortInARow_ + 1, proofOfShort);
}

std::shared_ptr<Series> seriesFor(const Lock&, std::uint64_t key) {
  auto& all = shared<std::unordered_map<std::uint64_t, std::shared_ptr<Series>>>();
  if (all.size() > mostSeries) all.clear();
  auto& series = all[key];
  if (!series) series = std::make_shared<Series>();
  return series;
}

void awaitStamps(const Queue& queue, Stamped command) {
  auto& stamps = shared<Stamps>();
  {
    const Lock lock;
    Awaited& awaited = stamps.byQueue[queue.id];
    awaited.outOfOrder = queue.outOfOrder;
    awaited.commands.push_back(std::move(command));
    stamps.any = true;
    if (++stamps.added % commandsBetweenCollections != 0 && !stamps.holdsNone) return;
  }
  collectStamps();
}

void collectStamps() {
  auto& stamps = shared<Stamps>();
  if (!stamps.any) return;
  std::map<Id, Awaited> taken;
  {
    const Lock lock;
    taken.swap(stamps.byQueue);
    stamps.any = false;
  }
  for (auto& [queue, awaited] : taken) takeEnded(awaited);
  std::erase_if(taken, [](const auto& entry) { return entry.second.commands.empty(); });
  if (taken.empty()) return;
  if (const Lock lock; !stamps.holdsNone) {
    for (auto& [queue, newer] : stamps.byQueue) {
      Awaited& awaited = taken[queue];
      awaited.outOfOrder = newer.outOfOrder;
      awaited.commands.splice(awaited.commands.end(), newer.commands);
    }
    stamps.byQueue.swap(taken);
    stamps.any = true;
    return;
  }
  for (auto& [queue, awaited] : taken) {
    for (Stamped& command : awaited.commands) leaveToCallback(std::move(command));
  }
}

void holdNoEvents() {
  if (const Lock lock; shared<Stamps>().holdsNone.exchange(true)) return;
  collectStamps();
}

void forgetStamps() { shared<Stamps>().byQueue.clear(); }

}  // namespace clferry::layer::recorder
