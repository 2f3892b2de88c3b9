#include "core/engine/step.hpp"

#include <stdexcept>
#include <utility>

namespace clferry {

std::variant<Nanos, std::string> eventTime(std::span<const Stamps> commands, Nanos wall) {
  // Two clocks never tick quite alike, so the device's may run a little over.
  const Nanos possible = wall + wall / 10 + std::chrono::microseconds(5);
  Nanos total{};
  for (const auto [start, end] : commands) {
    if (start == 0 || end == start) return "event stamps were dropped: they were zero";
    // Mesa's Rusticl 22 numbers a command's stages in place of timing them.
    if (end == start + 1) return "event stamps were dropped: they were 1 ns apart";
    if (end < start) return "event stamps were dropped: they ended before they started";
    if (end - start > static_cast<std::uint64_t>((possible - total).count())) {
      return "event stamps were dropped: they outlasted the wall clock";
    }
    total += Nanos(end - start);
  }
  return total;
}

Step::Step(const Extras& extras) : extras_(&extras) {
  events_.reserve(4);
  laps_.reserve(12);
}

Step::Times Step::time(const std::function<void(Step&)>& body, const Extras& extras) {
  Step step(extras);
  if (extras.log != nullptr) extras.log->begin();
  step.lapStart_ = Clock::now();
  body(step);
  step.lap();
  if (extras.log != nullptr) extras.log->pause();

  if (!step.delivered_) throw std::logic_error("the step delivered no result to verify");
  Times& times = step.times_;
  for (const auto& [phase, time] : step.laps_) times.sample.phases[phase] += time;
  step.readStamps();
  if (const auto frames = std::ssize(times.latencies); frames > 0) {
    times.sample.wall /= frames;
    for (auto& [phase, time] : times.sample.phases) time /= frames;
  }
  times.sample.wall = std::max(times.sample.wall, Nanos{1});
  return std::move(times);
}

void Step::readStamps() {
  if (!eventsCover_) return;
  auto timeline = std::exchange(times_.timeline, {});
  std::vector<Stamps> stamps;
  // Only their length is known. A start of 0 would stand for a missing stamp.
  if (otherCommands_ > Nanos{})
    stamps.push_back({1, 1 + static_cast<std::uint64_t>(otherCommands_.count())});
  try {
    for (const cl::Event& event : events_) {
      stamps.push_back({event.getProfilingInfo<CL_PROFILING_COMMAND_START>(),
                        event.getProfilingInfo<CL_PROFILING_COMMAND_END>()});
    }
  } catch (const cl::Error& error) {
    times_.clockProblem = "event stamps were dropped: " + describe(error);
    return;
  }
  // A stream's commands overlap, so its time runs from the first start to the last end.
  std::vector counted = stamps;
  if (!timeline.empty() && std::ranges::all_of(stamps, [](Stamps s) { return s.start <= s.end; })) {
    counted = {{std::ranges::min(stamps, {}, &Stamps::start).start,
                std::ranges::max(stamps, {}, &Stamps::end).end}};
  }
  const auto time = eventTime(counted, times_.sample.wall);
  if (const auto* problem = std::get_if<std::string>(&time)) {
    times_.clockProblem = *problem;
    return;
  }
  times_.sample.device =
      std::get<Nanos>(time) / std::max<std::ptrdiff_t>(std::ssize(times_.latencies), 1);
  for (std::size_t i = 0; i < timeline.size(); ++i) {
    timeline[i].start = Nanos(stamps[i].start - counted[0].start);
    timeline[i].end = Nanos(stamps[i].end - counted[0].start);
  }
  times_.timeline = std::move(timeline);
}

void Step::lap() {
  const auto now = Clock::now();
  times_.sample.wall += now - lapStart_;
  if (laps_.empty()) laps_.emplace_back(Phase::work, Nanos{});
  laps_.back().second += now - lapStart_;
  lapStart_ = now;
}

void Step::offTheClock(const std::function<void()>& work) {
  lap();
  if (extras_->log != nullptr) extras_->log->pause();
  work();
  if (extras_->log != nullptr) extras_->log->resume();
  lapStart_ = Clock::now();
}

void Step::phase(const Phase& next) {
  if (std::exchange(inPhase_, true)) lap();
  laps_.emplace_back(next, Nanos{});
  if (extras_->log != nullptr) extras_->log->enter(next);
}

void Step::await(cl::Event event) {
  event.wait();
  events_.push_back(std::move(event));
}

void Step::firstUse(const std::function<void()>& use, const std::function<void()>& touch) {
  phase(Phase::firstUse);
  if (!extras_->probeUse) return use();
  touch();
  offTheClock([&] {
    std::array<Nanos, 3> times{};
    for (Nanos& time : times) {
      const auto start = Clock::now();
      use();
      time = Clock::now() - start;
    }
    std::ranges::sort(times);
    times_.residentUse = times[1];
  });
}

void Step::deliver(Delivery result) {
  delivered_ = true;
  if (!extras_->onDelivery) return;
  offTheClock([&] {
    if (result.source.empty()) result.source = source_;
    result.later = std::exchange(later_, {});
    extras_->onDelivery(result);
  });
}

void Step::frameArrived() {
  times_.latencies.push_back(Clock::now() - submitted_.at(times_.latencies.size()));
}

void Step::draw(QueuedCommand command, cl::Event event) {
  times_.timeline.push_back(std::move(command));
  events_.push_back(std::move(event));
}

}  // namespace clferry
