// What a profiling queue adds to each transfer, on the host's clock.

#include "core/benchmarks/parts/declare.hpp"

namespace clferry {
namespace {

template <cl_command_queue_properties properties>
class WriteInPieces final : public Route {
 public:
  explicit WriteInPieces(const Setup& setup)
      : queue_(setup.device.context(), setup.device.handle(), properties),
        target_(setup.device, Memory::buffer, setup.shape()) {}

  void load(const Frame& frame) override { frame_ = frame; }

  void step(Step& step) override {
    constexpr std::size_t pieces = 16;
    const std::span<const std::byte> bytes = frame_.bytes();
    const std::size_t piece = (bytes.size() + pieces - 1) / pieces;
    for (std::size_t start = 0; start < bytes.size(); start += piece) {
      queue_.enqueueWriteBuffer(target_.buffer(), CL_TRUE, start,
                                std::min(piece, bytes.size() - start), &bytes[start]);
    }
    queue_.finish();
    step.withoutEventTime();
    step.deliver({target_});
  }

 private:
  cl::CommandQueue queue_;
  DeviceFrame target_;
  Frame frame_;
};

}  // namespace

void addQueue(Benchmarks& list) {
  list.push_back(benchmark<WriteInPieces<0>>(
      {.key = "queue/plain",
       .label = "Plain queue",
       .sentence = "Write the frame in 16 blocking calls, on a queue without profiling",
       .path = Path::toDevice}));
  list.push_back(benchmark<WriteInPieces<CL_QUEUE_PROFILING_ENABLE>>(
      {.key = "queue/profiling",
       .label = "Profiling queue",
       .sentence = "Write the frame in 16 blocking calls, on a queue with profiling",
       .path = Path::toDevice}));
}

}  // namespace clferry
