#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "core/base/errors.hpp"
#include "core/base/frames/frame.hpp"
#include "core/engine/step.hpp"
#include "core/engine/workload.hpp"
#include "core/run/events.hpp"
#include "core/run/plan.hpp"
#include "core/staging/thread_pool.hpp"

namespace clferry {

class Tuner;

/// What a case that runs the user's kernel is told of its turn.
struct KernelTurn {
  const user::Configuration* configuration = nullptr;  ///< Null for any other case.
  /// The first that has passed its checks, or else the case's own.
  const user::Configuration* baseline = nullptr;
  bool first = false;
  /// A sign of life, with what is to blame if the worker ends before the next.
  std::function<void(const std::string&)> alive = [](const std::string&) {};
};

/// What a route is set up with.
struct Setup {
  Device& device;
  ThreadPool& threads;
  Memory memory;
  Settings settings;
  const Workload& workload;
  Tuner* tuner = nullptr;  ///< Without one, a plain kernel stands in for a tuned one.
  KernelTurn turn{};
  std::optional<cl::ImageFormat> format{};  ///< Of a transfer's image, if a kernel needs its own.

  [[nodiscard]] Shape shape() const { return settings.shape; }
  [[nodiscard]] bool reused() const { return settings[setting::object] == ObjectUse::reused; }
  [[nodiscard]] Setup withShape(Shape other) const {
    Setup changed = *this;
    changed.settings.shape = other;
    return changed;
  }
};

/// What a route chose for itself: a form of kernel, a tuning or a renderer.
struct Variant {
  std::string text;
  Parameters parameters{};
};

/// A benchmark that is set up for one round. It has no clock, no loop and no statistics.
class Route {
 public:
  Route() = default;
  virtual ~Route() = default;
  Route(const Route&) = delete;
  Route& operator=(const Route&) = delete;
  Route(Route&&) = delete;
  Route& operator=(Route&&) = delete;

  /// Puts the frame where a step starts from. Not timed.
  virtual void load(const Frame& frame) = 0;

  /// One iteration. It ends when the data is usable, and delivers its result.
  virtual void step(Step& step) = 0;

  [[nodiscard]] virtual Variant variant() const { return {}; }
};

struct Benchmark {
  BenchmarkInfo info;
  std::function<std::unique_ptr<Route>(const Setup&)> setUp;
  const Workload* workload = nullptr;
  Tolerance tolerance = Tolerance::exact;
  bool pictured = false;  ///< Its result is shown beside the frame as a run begins.
};

using Benchmarks = std::vector<Benchmark>;

/// What the device lacks for the case or for its results, if anything.
std::optional<std::string> whyUnsupported(const DeviceInfo& device, const Benchmark& benchmark,
                                          const Settings& settings);

inline Catalog catalogOf(const Benchmarks& benchmarks) {
  Catalog catalog;
  for (const Benchmark& each : benchmarks) catalog.push_back(each.info);
  return catalog;
}

}  // namespace clferry
