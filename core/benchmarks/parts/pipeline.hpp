#pragma once

#include <deque>

#include "core/benchmarks/parts/copy_kernel.hpp"

namespace clferry {

/// Upload, kernel and download. With one frame in flight they share a queue; with more, each has
/// its own, and each frame in flight its own pair of objects.
///
/// Its commands use host memory until it is destroyed, so declare it after that memory.
class Pipeline {
 public:
  /// `up` and `down` describe the two objects. Without `work`, the uploaded one is downloaded.
  Pipeline(const Setup& up, const Setup& down, std::size_t inFlight, DeviceWork work);
  ~Pipeline();
  Pipeline(const Pipeline&) = delete;
  Pipeline& operator=(const Pipeline&) = delete;

  /// Counts frames from 0 again. Their commands go on that step's timeline, if one is given.
  void begin(Step* drawnIn);
  /// Enqueues the next frame's commands. Fewer than `inFlight` must be on their way.
  void submit(ConstRows from, Rows to);
  /// The same, but the download is from `source`, and waits for nothing.
  void submitApart(ConstRows from, const cl::Buffer& source, Bytes offset, Rows to);
  void awaitOldest();
  /// Calls `submit` for each frame as soon as there is room for it, and `arrived` when it is back.
  void carry(
      std::size_t frames, const std::function<void(std::size_t)>& submit,
      const std::function<void()>& arrived = [] {});

  [[nodiscard]] bool empty() const { return onTheirWay_.empty(); }
  /// The object that this frame goes up to.
  [[nodiscard]] const DeviceFrame& uploadOf(std::size_t frame) const {
    return ins_[frame % ins_.size()];
  }

 private:
  enum class Stage : std::uint8_t { upload, kernel, download };

  [[nodiscard]] const cl::CommandQueue& queueOf(Stage stage) const {
    return queues_.at(static_cast<std::size_t>(stage));
  }
  cl::Event started(Stage stage, const cl::Event& event);

  DeviceWork work_;
  std::array<cl::CommandQueue, 3> queues_;
  std::vector<DeviceFrame> ins_;
  std::vector<DeviceFrame> outs_;
  std::deque<std::vector<cl::Event>> onTheirWay_;  ///< The commands that end each frame.
  std::size_t frame_ = 0;
  Step* drawnIn_ = nullptr;
};

}  // namespace clferry
