#pragma once

#include <functional>

#include "core/engine/tuning/tuning_cache.hpp"
#include "core/engine/verifying/verifier.hpp"

namespace clferry {

/// Finds the fastest correct variant of a kernel from buffer to buffer, and remembers it.
class Tuner {
 public:
  /// Called before each variant is built, and again between its timings. It may throw to stop.
  using OnProgress = std::function<void(std::size_t number, std::size_t count)>;

  /// No further variant is built once a tuning has taken this long.
  static constexpr std::chrono::seconds buildBudget{4};

  Tuner(TuningCache cache, ThreadPool& threads, OnProgress progress)
      : cache_(std::move(cache)), threads_(&threads), progress_(std::move(progress)) {}

  /// Drops the variants that the device cannot run, times the rest briefly, and takes the fastest
  /// that gives the expected result. Gives nothing if none does, and throws if none can run.
  std::optional<Kernel> best(Device& device, std::span<const KernelVariant> variants,
                             const Expectation& expected);

 private:
  // NOLINTNEXTLINE(bugprone-exception-escape): the bindings' own moves may throw.
  struct Candidate {
    Kernel kernel;
    std::vector<Nanos> times{};
  };

  struct Field {
    std::vector<Candidate> candidates;
    /// A variant failed. The fault may pass, so the next run tunes again.
    bool troubled = false;
  };

  Field build(Device& device, std::span<const KernelVariant> variants, Shape shape);
  void race(std::span<Candidate> field, const DeviceFrame& in, const DeviceFrame& out);

  TuningCache cache_;
  ThreadPool* threads_;
  OnProgress progress_;
};

}  // namespace clferry
