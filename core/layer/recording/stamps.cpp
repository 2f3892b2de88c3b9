#include "core/layer/recording/stamps.hpp"

#include <deque>
#include <map>
#include <utility>
#include <vector>

namespace clferry::layer {
namespace {

struct Awaited {
  cl_event event = nullptr;
  format::Call* record = nullptr;
};

using AwaitedByQueue = std::map<Id, std::deque<Awaited>>;

struct Stamps {
  AwaitedByQueue awaited;
  std::size_t added = 0;
};

/// So that a program that never waits does not pile up events.
constexpr std::size_t commandsBetweenCollections = 256;
/// Out of order, commands may have ended behind one that has not. This bounds the search for them.
constexpr std::size_t mostPassedOver = 16;

/// False if the command has not ended.
bool takeStamps(const Awaited& command) {
  const auto status = infoOf<cl_int>(driver().clGetEventInfo, command.event,
                                     cl_uint{CL_EVENT_COMMAND_EXECUTION_STATUS});
  if (status > CL_COMPLETE) return false;
  const auto stamp = [&](cl_profiling_info which) {
    return infoOf<cl_ulong>(driver().clGetEventProfilingInfo, command.event, which);
  };
  format::Call& record = *command.record;
  record.queued = stamp(CL_PROFILING_COMMAND_QUEUED);
  record.deviceStart = stamp(CL_PROFILING_COMMAND_START);
  if (record.deviceEnd == 0) record.deviceEnd = stamp(CL_PROFILING_COMMAND_END);
  driver().clReleaseEvent(command.event);
  return true;
}

void takeEnded(std::deque<Awaited>& commands) {
  std::vector<Awaited> running;
  for (; !commands.empty() && running.size() < mostPassedOver; commands.pop_front()) {
    if (!takeStamps(commands.front())) running.push_back(commands.front());
  }
  commands.insert(commands.begin(), running.begin(), running.end());
}

}  // namespace

void awaitStamps(cl_event event, format::Call& record) {
  {
    const Lock lock;
    auto& stamps = shared<Stamps>();
    stamps.awaited[record.queue].push_back({event, &record});
    if (++stamps.added % commandsBetweenCollections != 0) return;
  }
  collectStamps();
}

void collectStamps() {
  AwaitedByQueue& awaited = shared<Stamps>().awaited;
  AwaitedByQueue taken;
  {
    const Lock lock;
    taken.swap(awaited);
  }
  for (auto& [queue, commands] : taken) takeEnded(commands);
  const Lock lock;
  for (auto& [queue, commands] : taken) {
    if (commands.empty()) continue;
    std::deque<Awaited>& newer = awaited[queue];
    commands.insert(commands.end(), newer.begin(), newer.end());
    newer = std::move(commands);
  }
}

void forgetStamps() { shared<Stamps>().awaited.clear(); }

}  // namespace clferry::layer
