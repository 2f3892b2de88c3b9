#pragma once

#include <functional>
#include <memory>
#include <source_location>
#include <string>
#include <vector>

#include "core/engine/step.hpp"
#include "core/engine/thread_pool.hpp"
#include "core/engine/verifying/expectation.hpp"
#include "core/model/errors.hpp"
#include "core/model/frames/frame.hpp"
#include "core/model/plan.hpp"

namespace clferry {

class Tuner;

/// What a route is set up with.
struct Setup {
  Device& device;
  ThreadPool& threads;
  Memory memory;
  Settings settings;
  Tuner* tuner = nullptr;  ///< Without one, a plain kernel stands in for a tuned one.

  [[nodiscard]] Shape shape() const { return settings.shape; }
  [[nodiscard]] bool reused() const { return settings.object == ObjectUse::reused; }
  [[nodiscard]] Setup withShape(Shape other) const {
    Setup changed = *this;
    changed.settings.shape = other;
    return changed;
  }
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

  /// What it chose for itself: a form of kernel, a tuning or a renderer.
  [[nodiscard]] virtual std::string variant() const { return {}; }
};

struct Benchmark {
  BenchmarkInfo info;
  std::function<std::unique_ptr<Route>(const Setup&)> setUp;
  Tolerance tolerance = Tolerance::exact;
};

using Benchmarks = std::vector<Benchmark>;

/// The capitalised words of a function's signature, which names its template's arguments.
std::vector<std::string> classesIn(std::string_view signature);

template <class R>
std::vector<std::string> classesOf() {
  return classesIn(std::source_location::current().function_name());
}

/// A benchmark whose route is an `R`, made from the set-up and `arguments`.
template <class R, class... Arguments>
Benchmark benchmark(BenchmarkInfo info, Arguments... arguments) {
  info.classes = classesOf<R>();
  return {std::move(info),
          [=](const Setup& setup) { return std::make_unique<R>(setup, arguments...); }};
}

inline Catalog catalogOf(const Benchmarks& benchmarks) {
  Catalog catalog;
  for (const Benchmark& each : benchmarks) catalog.push_back(each.info);
  return catalog;
}

}  // namespace clferry
