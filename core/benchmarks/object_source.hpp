#pragma once

#include <optional>

#include "core/engine/benchmark.hpp"

namespace clferry {

/// The device's memory object for each frame: a new one every time, or the same one again.
class ObjectSource {
 public:
  ObjectSource(const Setup& setup, cl_mem_flags flags, void* host = nullptr)
      : setup_(setup), flags_(flags), host_(host) {
    if (setup.reused()) kept_.emplace(setup.device, setup.memory, setup.shape(), flags, host);
  }

  [[nodiscard]] bool reused() const { return kept_.has_value(); }
  [[nodiscard]] const std::optional<DeviceFrame>& kept() const { return kept_; }

  DeviceFrame take(Step& step) const {
    if (kept_) return *kept_;
    step.phase(Phase::allocate);
    return {setup_.device, setup_.memory, setup_.shape(), flags_, host_};
  }

  /// Ends a step. A new object is released as the step returns, and so within its time.
  void done(Step& step) const {
    if (!kept_) step.phase(Phase::release);
  }

 private:
  Setup setup_;
  cl_mem_flags flags_;
  void* host_;
  std::optional<DeviceFrame> kept_;
};

/// Adds a transfer twice: as `family/buffer-name`, and as `family/image-name`. The key in `info` is
/// `family/name`, its label goes after "Buffer: " or "Image: ", and its sentence has `{}` for the
/// kind.
template <class R>
void addForBufferAndImage(Benchmarks& list, const BenchmarkInfo& info) {
  for (const Memory memory : {Memory::buffer, Memory::image}) {
    BenchmarkInfo each = info;
    each.memory = memory;
    each.key.insert(info.family().size() + 1, std::string(name(memory)) + "-");
    each.label.insert(0, memory == Memory::buffer ? "Buffer: " : "Image: ");
    each.sentence.replace(each.sentence.find("{}"), 2, name(memory));
    each.reference = info.reference && memory == Memory::buffer;
    list.push_back(benchmark<R>(std::move(each)));
  }
}

}  // namespace clferry
