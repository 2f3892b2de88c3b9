#include "core/engine/step.hpp"

#include <stdexcept>

#include "core/model/overloaded.hpp"

namespace clferry {
namespace {

std::variant<Nanos, std::string> eventTime(std::span<const cl::Event> events, Nanos wall) {
  std::vector<Stamps> commands;
  try {
    for (const cl::Event& event : events) {
      commands.push_back({event.getProfilingInfo<CL_PROFILING_COMMAND_START>(),
                          event.getProfilingInfo<CL_PROFILING_COMMAND_END>()});
    }
  } catch (const cl::Error& error) {
    return "event stamps were dropped: " + describe(error);
  }
  return eventTime(commands, wall);
}

}  // namespace

std::variant<Nanos, std::string> eventTime(std::span<const Stamps> commands, Nanos wall) {
  // Two clocks never tick quite alike, so the device's may run a little over.
  const Nanos possible = wall + wall / 10 + std::chrono::microseconds(5);
  Nanos total{};
  for (const auto [start, end] : commands) {
    if (start == 0 || end == start) return "event stamps were dropped: they were zero";
    if (end < start) return "event stamps were dropped: they ended before they started";
    if (end - start > static_cast<std::uint64_t>((possible - total).count())) {
      return "event stamps were dropped: they outlasted the wall clock";
    }
    total += Nanos(end - start);
  }
  return total;
}

Step::Step(const Extras& extras) : extras_(&extras) { events_.reserve(4); }

Step::Times Step::time(const std::function<void(Step&)>& body, const Extras& extras) {
  Step step(extras);
  step.lapStart_ = Clock::now();
  body(step);
  step.lap();

  if (!step.delivered_) throw std::logic_error("the step delivered no result to verify");
  Times& times = step.times_;
  times.sample.wall = std::max(times.sample.wall, Nanos{1});
  std::visit(Overloaded{[&](Nanos time) { times.sample.device = time; },
                        [&](const std::string& problem) { times.clockProblem = problem; }},
             eventTime(step.events_, times.sample.wall));
  return times;
}

void Step::lap() {
  const auto now = Clock::now();
  times_.sample.wall += now - lapStart_;
  times_.sample[phase_.value_or(Phase::work)] += now - lapStart_;
  lapStart_ = now;
}

void Step::offTheClock(const std::function<void()>& work) {
  lap();
  work();
  lapStart_ = Clock::now();
}

void Step::phase(Phase next) {
  if (phase_) lap();
  phase_ = next;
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

void Step::deliver(const DeviceFrame& result) {
  delivered_ = true;
  if (extras_->onDelivery) offTheClock([&] { extras_->onDelivery(result); });
}

void Step::deliver(std::span<std::byte> result) {
  delivered_ = true;
  if (extras_->onDelivery) offTheClock([&] { extras_->onDelivery(result); });
}

}  // namespace clferry
