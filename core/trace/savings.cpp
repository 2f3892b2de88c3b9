#include "core/trace/savings.hpp"

#include <algorithm>
#include <chrono>

#include <fmt/format.h>

#include "core/base/errors.hpp"
#include "core/base/system/host.hpp"
#include "core/run/json.hpp"
#include "core/trace/figures/evidence.hpp"

namespace clferry::trace {
namespace {

constexpr Millis timeForSavings = std::chrono::seconds(9);
/// Ten rounds, which give a good interval.
constexpr std::uint64_t stepsOfRoute = 40;
// What one device gets through in that time, with a few rounds of each case at the least.
constexpr std::size_t mostRoutes = 24;
constexpr Bytes mostRouteBytes = Bytes{400} << 20;

/// Nothing if the device has no room for it.
std::optional<Case> caseOf(const Route& route, const Catalog& catalog, const DeviceInfo& device) {
  Request request{{route.key}, {route.shape.size}, {route.shape.pixel}};
  request.set(setting::object, {route.object});
  if (route.frames != Frames::same) request.set(setting::frames, {route.frames});
  if (route.hostOffset != 0) request.set(setting::hostOffset, {route.hostOffset});
  try {
    return makePlan(request, catalog, device, thisMachine().memory).cases.at(0);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

Plan planFor(const std::vector<Route>& routes, const Catalog& catalog, const DeviceInfo& device) {
  Plan plan{device, {}, {{16, 16}, PixelType::f32}, {}};
  plan.conditions.iterations = stepsOfRoute;
  Bytes bytes = 0;
  for (const Route& route : routes) {
    if (plan.cases.size() == mostRoutes) break;
    if (bytes + route.shape.bytes() > mostRouteBytes) continue;
    if (auto spec = caseOf(route, catalog, device)) {
      plan.cases.push_back(std::move(*spec));
      bytes += route.shape.bytes();
    }
  }
  // Cases of one shape stay together, so a pass over the plan makes each frame only once.
  std::ranges::stable_sort(plan.cases, {},
                           [](const Case& spec) { return spec.settings.shape.bytes(); });
  return plan;
}

/// The plans share the time equally, and one that ends early leaves its share to the next.
Job timedJobOf(std::vector<Plan> plans) {
  struct Clock {
    std::chrono::steady_clock::time_point start;
    Millis deadline{};
    [[nodiscard]] Millis elapsed() const { return std::chrono::steady_clock::now() - start; }
  };
  const auto clock = std::make_shared<Clock>();
  const auto count = static_cast<double>(plans.size());
  Job job = jobOf(std::move(plans));
  job.nextPlan = [clock, count, next = job.nextPlan](const Runs& runs) {
    if (runs.empty()) clock->start = std::chrono::steady_clock::now();
    clock->deadline = timeForSavings * static_cast<double>(runs.size() + 1) / count;
    return next(runs);
  };
  job.outOfTime = [clock](const Run&) { return clock->elapsed() > clock->deadline; };
  job.progress = [clock, count](const Run& run) {
    const double spent = std::min(clock->elapsed() / timeForSavings, 1.0);
    return JobProgress{
        std::max(spent, run.progress().fraction / count),
        fmt::format("Measuring better routes at the program's sizes · at most {} left",
                    formatWait(timeForSavings * (1 - spent)))};
  };
  return job;
}

}  // namespace

Needs needsOf(const Trace& trace) {
  const Activity activity(trace);
  Evidence evidence(activity);
  findingsOf(evidence);
  transferTotalsOf(evidence);
  auto wishes = evidence.measured.wishes();
  std::ranges::stable_sort(wishes, std::greater{}, &Measured::Wish::atStake);
  Needs needs;
  for (const Device& device : trace.devices) needs.push_back({device});
  for (const Measured::Wish& wish : wishes) {
    auto& routes = needs.at(wish.route.device).routes;
    if (std::ranges::count(routes, wish.route) == 0) routes.push_back(wish.route);
  }
  std::erase_if(needs, [](const Need& need) { return need.routes.empty(); });
  return needs;
}

std::optional<Job> savingsJob(const Needs& needs, const Catalog& catalog,
                              const Inventory& inventory) {
  std::vector<Plan> plans;
  for (const Need& need : needs) {
    const auto device = std::ranges::find_if(
        inventory.devices, [&](const DeviceInfo& here) { return isSameDevice(need.device, here); });
    if (device == inventory.devices.end() || whyTooOld(*device)) continue;
    Plan plan = planFor(need.routes, catalog, *device);
    if (!plan.cases.empty()) plans.push_back(std::move(plan));
  }
  if (plans.empty()) return std::nullopt;
  return timedJobOf(std::move(plans));
}

void addRuns(Notes& notes, const Runs& runs) {
  for (const auto& run : runs) {
    run->replay([&](const Event& event) {
      if (!std::holds_alternative<Picture>(event)) notes.runs.push_back(encode(event));
    });
  }
}

}  // namespace clferry::trace
