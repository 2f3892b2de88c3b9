#include "core/trace/sampling/sampler.hpp"

#include <ctime>
#include <random>

#include <unistd.h>

#include "core/base/system/cores.hpp"
#include "core/base/units.hpp"
#include "core/trace/sampling/watched_process.hpp"

namespace clferry::trace {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t mostProcesses = 32;

std::string noticeOf(Hindrance hindrance) {
  switch (hindrance) {
    case Hindrance::memoryRefused:
      return "The host's own work has no lines, since the system does not let clferry read the "
             "program's memory. It needs what a debugger needs: see kernel.yama.ptrace_scope, or "
             "the container's settings.";
    case Hindrance::eventsRefused:
      return "The time in which the host computed has no lines, since the system refuses "
             "performance events. They need kernel.perf_event_paranoid to be 2 or less.";
    case Hindrance::unknownPython:
      return "Modules are named in place of Python's lines, which clferry can read only in CPython "
             "3.9 to 3.14, and not in a free-threaded build.";
  }
  return {};
}

Nanos workOfThisThread() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + Nanos(time.tv_nsec);
}

class Watch {
 public:
  Watch(pid_t process, const QString& traceFile) : file_(traceFile) {
    std::ignore = file_.open(QIODevice::ReadOnly | QIODevice::Unbuffered);
    processes_.try_emplace(process, process);
  }

  /// False once the trace has reached its limit.
  bool look() {
    if (inFile<format::Header>(0).stoppedAt != 0) return false;
    findCallers();
    const std::uint64_t time = format::now();
    SampleRecords::Stacks stacks;
    for (auto each = processes_.begin(); each != processes_.end();) {
      const bool lives = each->second.look(records_, stacks);
      if (!lives) hindrances_.merge(each->second.hindrances());
      each = lives ? std::next(each) : processes_.erase(each);
    }
    records_.addLook(time, stacks);
    return true;
  }

  Samples finish() {
    findCallers();
    if (callersSeen_ == 0) return {};
    for (const auto& [id, process] : processes_) hindrances_.merge(process.hindrances());
    Samples samples{records_.chunks()};
    for (const Hindrance each : hindrances_) samples.notices.push_back(noticeOf(each));
    return samples;
  }

 private:
  /// It is read and not mapped, since the file may be cut short.
  template <class T>
  [[nodiscard]] T inFile(std::uint64_t place) const {
    T value{};
    const bool whole = pread(file_.handle(), &value, sizeof value, static_cast<off_t>(place)) ==
                       static_cast<ssize_t>(sizeof value);
    return whole ? value : T();
  }

  void findCallers() {
    for (; callersSeen_ < format::mostCallers; ++callersSeen_) {
      const auto caller =
          inFile<format::Caller>(format::callersAt + callersSeen_ * sizeof(format::Caller));
      if (caller.process <= 0 || caller.thread <= 0) return;
      if (processes_.size() < mostProcesses) processes_.try_emplace(caller.process, caller.process);
      if (const auto found = processes_.find(caller.process); found != processes_.end())
        found->second.addCaller(caller.thread);
    }
  }

  QFile file_;
  std::uint64_t callersSeen_ = 0;
  std::map<pid_t, WatchedProcess> processes_;
  std::set<Hindrance> hindrances_;
  SampleRecords records_;
};

// The pause keeps the sampler to a small share of a core, and a long run's samples few. It varies,
// so that it cannot keep step with a loop.
Samples sampleUntil(const std::future<void>& stop, pid_t process, const QString& traceFile) {
  Watch watch(process, traceFile);
  std::minstd_rand random(static_cast<unsigned>(process));
  std::uniform_real_distribution spread(0.5, 1.5);
  const auto start = std::chrono::steady_clock::now();
  const int pauseOverCost = usableCores() > 2 ? 10 : 25;
  Nanos usualCost{};
  for (Nanos work = workOfThisThread(); watch.look();) {
    const Nanos before = std::exchange(work, workOfThisThread());
    usualCost += (std::min<Nanos>(work - before, 1ms) - usualCost) / 8;
    const auto pause = std::max<Nanos>(
        {1ms, pauseOverCost * usualCost, (std::chrono::steady_clock::now() - start) / 60'000});
    if (stop.wait_for(pause * spread(random)) == std::future_status::ready) break;
  }
  return watch.finish();
}

}  // namespace

Sampler::Sampler(int process, const QString& traceFile) {
  samples_ = std::async(std::launch::async, sampleUntil, stop_.get_future(), process, traceFile);
}

Samples Sampler::finish() {
  stop_.set_value();
  return samples_.get();
}

}  // namespace clferry::trace
