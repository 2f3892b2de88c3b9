// Measures and verifies benchmarks, as `clferry run` does, but inside the caller's process.
#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "clferry/frame.hpp"

namespace clferry::v1 {

struct Benchmark {
  std::string key;
  std::string sentence;  ///< What it does.
};

CLFERRY_API std::vector<Benchmark> listBenchmarks();

struct Request {
  std::vector<std::string> benchmarks{};  ///< Keys or globs. None for the default experiment.
  std::string device{};                   ///< As for `chooseDevice`.
  Shape shape{2000, 2000};
  /// A frame of that shape, tightly packed, which the Runner copies. None for the phantom.
  std::span<const std::byte> pixels{};
  std::optional<std::uint64_t> iterations{};  ///< Warm samples of each case. None for `auto`.
  /// Further options of `clferry run`, such as {"object", "new,reused"}. "size" and "pixel" replace
  /// the phantom's shape with a list. With `pixels`, {"size", "512x512x400"} says that they are a
  /// volume of 400 slices of that shape.
  std::map<std::string, std::string> options{};
};

using Milliseconds = std::chrono::duration<double, std::milli>;

/// A case's figures by one clock.
struct Timing {
  struct Interval {
    Milliseconds low{};
    Milliseconds high{};
  };

  std::size_t samples = 0;
  Milliseconds median{};
  std::optional<Interval> interval;        ///< 95%, of the median. None before the second round.
  std::optional<double> gbPerSecond;       ///< None where the driver moved nothing.
  std::optional<double> limitGbPerSecond;  ///< Of the best copy on the same path.
};

enum class Outcome : std::uint8_t { running, ok, unsupported, wrongData, error, cancelled };

/// One case: a benchmark with its settings.
struct Result {
  std::string caseId;  ///< The same in every run, on every device.
  std::string benchmark;
  std::string label;       ///< Plain words that tell it from the rest of its group.
  std::string group;       ///< The cases of a group do the same job with the same settings.
  bool reference = false;  ///< A copy that the run added to find a limit.
  Outcome outcome = Outcome::running;
  std::string reason;  ///< For every outcome but `running` and `ok`.
  std::optional<std::size_t>
      rank;                      ///< In its group, from 1. Cases that cannot be parted share one.
  std::optional<Timing> wall;    ///< What a program waits. None for a case that failed.
  std::optional<Timing> device;  ///< By the event clock, where the step has events.
};

/// One run, on a thread and in an OpenCL context of its own. Any thread may call any member.
///
/// There is no worker process here: a driver that crashes or hangs takes the caller with it.
class CLFERRY_API Runner {
 public:
  /// Is told the share that is done, from 0 to 1. It is called on the run's thread between timed
  /// spans, and may call `stop` and `results`. If it throws, the run stops and `wait` throws that.
  using OnProgress = std::function<void(double done)>;

  /// Checks the request and starts the run.
  explicit Runner(const Request& request, OnProgress onProgress = {});
  /// Stops the run and waits for it.
  ~Runner();
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;
  Runner(Runner&&) = delete;
  Runner& operator=(Runner&&) = delete;

  /// Returns at once. The unfinished cases end as `cancelled`, and keep their samples.
  void stop();

  /// What has been measured so far, group by group, fastest first.
  [[nodiscard]] std::vector<Result> results() const;

  /// The same, once every case has its outcome.
  std::vector<Result> wait();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace clferry::v1
