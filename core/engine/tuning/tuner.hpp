#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/engine/tuning/test_buffers.hpp"
#include "core/engine/tuning/tuning_cache.hpp"

namespace clferry {

/// Finds the fastest correct variant of a kernel from buffer to buffer, and remembers it.
class Tuner {
 public:
  /// Called before each variant is built, and again between its timings. It may throw to stop.
  using OnProgress = std::function<void(std::size_t number, std::size_t count)>;

  /// A build cannot be interrupted. One that hangs or dies takes its process with it, and the next
  /// process must know which it was.
  struct Guard {
    /// Is given a variant's name before it is built and first run, and an empty one afterwards.
    std::function<void(const std::string&)> trying = [](const std::string&) {};
    /// The names that earlier processes were trying when they ended.
    std::vector<std::string> lost{};
  };

  /// Once a variant is right, no further one is built after a tuning has taken `buildBudget`.
  Tuner(TuningCache cache, ThreadPool& threads, OnProgress progress,
        Nanos buildBudget = std::chrono::seconds(4))
      : cache_(std::move(cache)),
        threads_(&threads),
        progress_(std::move(progress)),
        buildBudget_(buildBudget) {}

  void guardWith(Guard guard) { guard_ = std::move(guard); }

  /// Drops the variants that the device cannot run, times the rest briefly, and takes the fastest
  /// that gives the expected result. Gives nothing if none does, and throws Unsupported if none
  /// fits the device.
  std::optional<Kernel> best(Device& device, std::span<const KernelVariant> variants,
                             const Expectation& expected);

  /// How many times a variant has been dropped for an error or a wrong result.
  [[nodiscard]] std::size_t failures() const { return failed_.size(); }

 private:
  /// One call of `best`.
  struct Attempt {
    Device* device;
    Shape shape;
    TestBuffers buffers;
    std::vector<Kernel> candidates{};
    /// Those that were timed or do not fit. Short of all, the next run tunes again: a fault may
    /// have passed by then, and the driver keeps what it has built.
    std::size_t settled = 0;
  };

  [[nodiscard]] std::vector<KernelVariant> worthTrying(std::span<const KernelVariant> variants,
                                                       Shape shape) const;
  void enter(Attempt& attempt, const KernelVariant& variant);
  bool isRight(Attempt& attempt, Kernel& kernel);
  void build(Attempt& attempt, std::span<const KernelVariant> variants);
  std::optional<Kernel> choose(Attempt& attempt, std::span<const KernelVariant> variants,
                               const std::string& key);

  TuningCache cache_;
  ThreadPool* threads_;
  OnProgress progress_;
  Nanos buildBudget_;
  Guard guard_;
  /// For each kernel and frame, so that all the rounds of a case time the one that its row names.
  std::map<std::string, std::optional<KernelVariant>> chosen_;
  // Each is a variant on one shape, since a driver can be wrong at one size and right at the next.
  std::set<std::string> proven_;
  std::set<std::string> failed_;
};

}  // namespace clferry
