#include "core/trace/layer/recorder/threads.hpp"

#include <fstream>

#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>

#include "core/trace/layer/recorder/stacks.hpp"

namespace clferry::layer::recorder {
namespace {

// In nanoseconds.
/// A loop that only polls, in Python too, comes round within this.
constexpr std::uint64_t longestSpin = 3'000;
/// Of the thread's own time, what it costs to lose the core and get it back.
constexpr std::uint64_t costOfSwitch = 15'000;
constexpr std::uint64_t shortestWaitForCallback = 200'000;
constexpr std::uint64_t longestWaking = 2'000'000;

Thread*& threadPointer() {
  thread_local Thread* thread = nullptr;
  return thread;
}

long sleepsSoFar() {
  rusage usage{};
  getrusage(RUSAGE_THREAD, &usage);
  return usage.ru_nvcsw;
}

std::uint64_t less(std::uint64_t whole, std::uint64_t part) {
  return whole - std::min(whole, part);
}

}  // namespace

Thread& thisThread() {
  Thread*& thread = threadPointer();
  if (thread != nullptr) return *thread;
  thread = new Thread;
  const Lock lock;
  shared<std::vector<Thread*>>().push_back(thread);  // So that a leak checker still finds it.
  return *thread;
}

void forgetThisThread() { threadPointer() = nullptr; }

Thread::Thread() : systemId_(gettid()), isFirst_(systemId_ == getpid()) {
  writer().addCaller({getpid(), systemId_});
  pthread_getcpuclockid(pthread_self(), &clock_);
  const Lock lock;
  writer().add(
      lock, format::Thread{
                .id = id_, .process = writer().process(lock), .isSecondary = isFirst_ ? 0U : 1U});
}

std::uint64_t Thread::workSoFar() const {
  timespec time{};
  clock_gettime(clock_, &time);
  return static_cast<std::uint64_t>(time.tv_sec * 1'000'000'000 + time.tv_nsec);
}

// Its state follows its name, which may hold any character.
bool Thread::isAsleep() const {
  std::ifstream file("/proc/self/task/" + std::to_string(systemId_) + "/stat");
  std::string line;
  std::getline(file, line);
  const std::size_t name = line.rfind(')');
  return name != std::string::npos && line.compare(name, 3, ") S") == 0;
}

format::Call* Thread::addIdle(const Lock& lock, std::uint64_t start, std::uint64_t end, Id event,
                              Id frame) const {
  if (!writer().reserve(lock, sizeof(format::Call) + sizeof(format::Command))) return nullptr;
  format::Call* record = writer().add(
      lock, format::Call{
                .start = start, .end = end, .frame = frame, .thread = id_, .action = Action::idle});
  writer().add(lock, format::Command{.event = event});
  return record;
}

void Thread::enter(std::uint64_t time) {
  callsUnderWay_.store(callsUnderWay_.load(std::memory_order_relaxed) + 1,
                       std::memory_order_relaxed);
  poll_.event = nullptr;
  if (toConfirm_) confirmCallbacks(time);
}

void Thread::leave(std::uint64_t time) {
  freeSince_.store(time, std::memory_order_relaxed);
  callsUnderWay_.store(callsUnderWay_.load(std::memory_order_relaxed) - 1,
                       std::memory_order_release);
}

// A thread that never slept has worked all along, even while others had its core. Only one that
// used next to no time was giving the core away.
void Thread::beginPoll() {
  if (poll_.event == nullptr) return;
  const std::uint64_t time = now();
  const std::uint64_t gap = time - poll_.left;
  std::uint64_t work = 0;
  if (gap > longestSpin) {
    work = less(workSoFar(), poll_.work);
    if (sleepsSoFar() == poll_.sleeps)
      work = work > 0 && work < std::min(costOfSwitch, gap / 2) ? 0 : gap;
  }
  if (work >= gap) {
    poll_.idle = nullptr;
  } else if (poll_.idle != nullptr && work < gap / 20 + 1) {
    poll_.idle->end = time;
  } else {
    const Id frame = stackOfThisCall();
    poll_.idle = addIdle(Lock(), poll_.left + work, time, poll_.id, frame);
  }
}

void Thread::endPoll(cl_event event, bool ended) {
  if (ended && event == poll_.event) poll_.event = nullptr;
  if (!ended && poll_.event == nullptr) poll_ = {event, shared<Events>().find(event).id};
  if (poll_.event == nullptr) return;
  poll_.sleeps = sleepsSoFar();
  poll_.work = workSoFar();
  poll_.left = now();
}

void Thread::awaitCallback() {
  const std::uint64_t work = workSoFar();
  const Lock lock;
  workAtMark_ = work;
}

void Thread::callbackComes(Id event, Id frame) {
  const std::uint64_t time = now();
  if (callsUnderWay_ > 0 || time < freeSince_ + shortestWaitForCallback || !isAsleep()) return;
  const std::uint64_t work = workSoFar();
  const Lock lock;
  std::uint64_t start = freeSince_;
  if (!beforeCallbacks_.empty()) start = std::max(start, beforeCallbacks_.back()->end);
  start += less(work, std::exchange(workAtMark_, work));
  if (start >= time) return;
  if (auto* idle = addIdle(lock, start, time, event, frame)) {
    beforeCallbacks_.push_back(idle);
    toConfirm_ = true;
  }
}

// A thread that slept on long after the callback was waiting for something else.
void Thread::confirmCallbacks(std::uint64_t time) {
  const std::uint64_t work = workSoFar();
  const Lock lock;
  const std::uint64_t came = beforeCallbacks_.back()->end;
  const std::uint64_t sleptOn = less(less(time, came), less(work, workAtMark_));
  if (sleptOn > std::max(longestWaking, less(came, beforeCallbacks_.front()->start) / 4)) {
    for (format::Call* idle : beforeCallbacks_) idle->end = idle->start;
  }
  beforeCallbacks_.clear();
  toConfirm_ = false;
}

}  // namespace clferry::layer::recorder
