#pragma once

#include <map>

#include "core/base/units.hpp"
#include "core/engine/opencl/opencl.hpp"
#include "core/trace/layer/tuning_files.hpp"

namespace clferry::trace {

/// A saved launch on its device, ready to run as it was or with a change.
class Bench {
 public:
  /// Runs it as it was. Throws if that gives nothing to compare a change with.
  explicit Bench(tuning::SavedLaunch launch);

  [[nodiscard]] const tuning::SavedLaunch& launch() const { return launch_; }
  [[nodiscard]] const cl::Device& device() const { return device_; }
  [[nodiscard]] tuning::Change asWritten() const { return {.shape = launch_.subject.shape}; }
  /// Built at its first use.
  cl::Kernel& kernelFor(const tuning::Change& change);

  /// Whether it builds and runs, leaves the same bits in every buffer, and writes past none.
  bool isRight(const tuning::Change& change);
  /// On the device's clock, from the saved data.
  Nanos time(const tuning::Change& change);

 private:
  struct Buffer {
    std::size_t bytes = 0;  ///< With the guard at its end.
    const cl::Buffer saved;
    const cl::Buffer used;
    std::string expected{};
    bool changes = true;
  };

  std::string bytesOf(const Buffer& buffer);

  tuning::SavedLaunch launch_;
  cl::Device device_;
  cl::Context context_;
  cl::CommandQueue queue_;
  std::map<std::size_t, Buffer> buffers_;  ///< By the places of their arguments.
  std::map<std::string, cl::Kernel> kernels_;
  bool disturbed_ = true;  ///< A wrong change may have written where the launch itself does not.
};

}  // namespace clferry::trace
