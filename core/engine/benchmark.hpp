#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "core/base/errors.hpp"
#include "core/base/frames/frame.hpp"
#include "core/engine/staging/thread_pool.hpp"
#include "core/engine/step.hpp"
#include "core/engine/workload.hpp"
#include "core/run/events.hpp"
#include "core/run/plan.hpp"

namespace clferry {

class Tuner;

/// A case's place in its run, for a workload whose cases are held against each other.
struct CaseTurn {
  const Case* own = nullptr;
  /// The first case of the same workload that has passed its checks, or else `own`.
  const Case* baseline = nullptr;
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
  Tuner* tuner = nullptr;  ///< Without one, a plain kernel replaces a tuned one.
  CaseTurn turn{};
  std::optional<ClImageFormat> format{};  ///< Of a transfer's image, if a kernel needs its own.
  /// The transfer serves a job that is not a plain copy. Its frames stay as they were loaded, its
  /// kernel may read its own result, and it ends without a first use.
  bool inJob = false;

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
  bool mayFault = false;  ///< An error that drivers give for a faulty kernel counts as its crash.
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
