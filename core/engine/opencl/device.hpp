#pragma once

#include <map>
#include <memory>
#include <string>
#include <typeindex>
#include <utility>
#include <vector>

#include "core/base/device.hpp"
#include "core/base/settings.hpp"
#include "core/engine/opencl/opencl.hpp"
#include "kernels/source.hpp"

namespace clferry {

/// An open device: a context, an in-order profiling queue, and the programs built so far.
class Device {
 public:
  explicit Device(DeviceInfo info, ContextScope scope = ContextScope::device);
  /// In the context of a program's own queue, on its device.
  explicit Device(const cl::CommandQueue& beside);

  [[nodiscard]] const DeviceInfo& info() const { return info_; }
  [[nodiscard]] const cl::Device& handle() const { return handle_; }
  [[nodiscard]] const cl::Context& context() const { return context_; }
  [[nodiscard]] const cl::CommandQueue& queue() const { return queue_; }

  /// Another queue like the first.
  [[nodiscard]] cl::CommandQueue newQueue() const {
    return {context_, handle_, CL_QUEUE_PROFILING_ENABLE};
  }

  /// Builds on first use. A failure throws with the first line of the build log.
  const cl::Program& program(const kernels::Source& source, const std::string& options);

  /// For a source that another compiler builds.
  void noteSource(const kernels::Source& source);

  /// The names of the sources that have been asked for since the last call, each once.
  std::vector<std::string> takeSourcesUsed() { return std::exchange(sourcesUsed_, {}); }

  /// The one `T` that routes keep from round to round, for as long as the device is open.
  template <class T>
  T& kept() {
    std::shared_ptr<void>& held = kept_[typeid(T)];
    if (!held) held = std::make_shared<T>();
    return *static_cast<T*>(held.get());
  }

 private:
  DeviceInfo info_;
  cl::Device handle_;
  cl::Context context_;
  cl::CommandQueue queue_;
  std::map<std::pair<std::string_view, std::string>, cl::Program> programs_;
  std::vector<std::string> sourcesUsed_;
  std::map<std::type_index, std::shared_ptr<void>> kept_;
};

}  // namespace clferry
