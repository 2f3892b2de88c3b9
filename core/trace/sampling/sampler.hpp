#pragma once

#include <QString>
#include <future>
#include <string>
#include <vector>

namespace clferry::trace {

struct Samples {
  std::vector<std::string> chunks{};   ///< For the trace file. None if OpenCL was never called.
  std::vector<std::string> notices{};  ///< Why some time has no line.
};

/// Samples the stacks of a traced program, on a thread of this process. So the program gets no
/// thread, signal or timer, and none of its system calls is interrupted.
class Sampler {
 public:
  /// It watches that process from now, and any other from its first OpenCL call.
  Sampler(int process, const QString& traceFile);

  /// Stops it. To be called once.
  Samples finish();

 private:
  std::future<Samples> samples_;
  std::promise<void> stop_;  ///< Last, so that it is broken before the thread is waited for.
};

}  // namespace clferry::trace
