#include "core/trace/layer/recorder/stamps.hpp"

#include <list>
#include <thread>
#include <unordered_map>

#include "core/trace/layer/common/own_threads.hpp"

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
constexpr std::size_t mostSpentEvents = 1024;

struct Awaited {
  std::list<Stamped> commands;
  bool outOfOrder = false;
};

struct Stamps {
  std::map<Id, Awaited> byQueue;
  std::vector<cl_event> spent;  ///< Their stamps were taken in a callback.
  std::size_t added = 0;
  std::size_t collectors = 0;  ///< Threads that have taken some of the events out.
  bool ownThreadCollects = false;
  std::atomic<bool> any = false;  ///< Events are held, here or by a collector.
  std::atomic<bool> destructors = false;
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

void takeEnded(Awaited& awaited, std::vector<cl_event>& spent) {
  std::size_t mayPassOver = awaited.outOfOrder ? mostPassedOver : 0;
  for (auto each = awaited.commands.begin(); each != awaited.commands.end();) {
    const auto status =
        infoOf<cl_int>(driver().clGetEventInfo, each->event, CL_EVENT_COMMAND_EXECUTION_STATUS);
    if (status > CL_COMPLETE) {
      ++each;
      if (mayPassOver-- > 0) continue;
      // The next search begins where this one ends.
      if (awaited.outOfOrder)
        awaited.commands.splice(awaited.commands.end(), awaited.commands, awaited.commands.begin(),
                                each);
      return;
    }
    takeStamps(*each, status);
    spent.push_back(each->event);
    each = awaited.commands.erase(each);
  }
}

/// For when the program may make no further call. A callback would be simpler, but see
/// `onOwnThread`.
void collectUntilNoneIsLeft() {
  if (const Lock lock; std::exchange(shared<Stamps>().ownThreadCollects, true)) return;
  onOwnThread([] {
    using namespace std::chrono_literals;
    for (auto pause = 100us; !isExiting(); pause = std::min<decltype(pause)>(pause * 2, 10ms)) {
      std::this_thread::sleep_for(pause);
      collectStamps();
      const Lock lock;
      auto& stamps = shared<Stamps>();
      stamps.ownThreadCollects = stamps.any;
      if (!stamps.ownThreadCollects) return;
    }
  });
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
    if (++stamps.added % commandsBetweenCollections != 0) return;
  }
  collectStamps();
}

void collectStamps(bool inCallback) {
  auto& stamps = shared<Stamps>();
  if (!stamps.any) return;
  std::map<Id, Awaited> taken;
  std::vector<cl_event> spent;
  {
    const Lock lock;
    taken.swap(stamps.byQueue);
    spent.swap(stamps.spent);
    ++stamps.collectors;
  }
  for (auto& [queue, awaited] : taken) takeEnded(awaited, spent);
  std::erase_if(taken, [](const auto& entry) { return entry.second.commands.empty(); });
  if (!inCallback) std::ranges::for_each(std::exchange(spent, {}), driver().clReleaseEvent);
  {
    const Lock lock;
    for (auto& [queue, newer] : stamps.byQueue) {
      Awaited& awaited = taken[queue];
      awaited.outOfOrder = newer.outOfOrder;
      awaited.commands.splice(awaited.commands.end(), newer.commands);
    }
    stamps.byQueue.swap(taken);
    stamps.spent.insert(stamps.spent.end(), spent.begin(), spent.end());
    stamps.any = --stamps.collectors > 0 || !stamps.byQueue.empty() || !stamps.spent.empty();
  }
  if (spent.size() > mostSpentEvents) collectUntilNoneIsLeft();
}

void expectDestructors() { shared<Stamps>().destructors = true; }

void beforeRelease() {
  collectStamps();
  if (shared<Stamps>().destructors && shared<Stamps>().any) collectUntilNoneIsLeft();
}

void forgetStamps() {
  auto& stamps = shared<Stamps>();
  stamps.byQueue.clear();
  stamps.spent.clear();
}

}  // namespace clferry::layer::recorder
