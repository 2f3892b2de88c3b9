// A run of frames from pinned memory to pinned memory. A sample is the time for each frame.
// A volume is one such run by itself, of its slabs: see slabs.cpp.

#include "core/benchmarks/parts/host_array.hpp"
#include "core/benchmarks/parts/pipeline.hpp"
#include "core/benchmarks/slabs.hpp"
#include "core/engine/opencl/pinned_memory.hpp"
#include "core/engine/verifying/pattern.hpp"

namespace clferry {
namespace {

/// The stream's frames are windows on one tape, a page apart: the loaded frame, then the pattern.
/// So all of them differ, at the cost of one frame's memory.
class Stream : public Route {
 public:
  static constexpr Bytes stride = 4096;

  Stream(const Setup& setup, StreamPlan plan)
      : shape_(setup.shape()),
        tape_(setup.device.queue(), shape_.bytes() + stride * framesInStream(shape_)),
        pipeline_(setup, setup, plan.inFlight, plan.withKernel ? copying(setup) : nullptr) {
    for (std::size_t i = 0; i < framesInStream(shape_); ++i)
      results_.emplace_back(setup, Storage::pinned);
    const PixelType pixel = isFloat(shape_.pixel) ? shape_.pixel : PixelType::u8;
    const auto rest = static_cast<std::uint32_t>(stride * results_.size() / bytesPerPixel(pixel));
    std::ranges::copy(makePattern({{rest, 1}, pixel}, setup.threads).bytes(),
                      &tape()[shape_.bytes()]);
  }

  void load(const Frame& frame) override { std::ranges::copy(frame.bytes(), tape().begin()); }

  void step(Step& step) override {
    pipeline_.begin(&step);
    pipeline_.carry(
        results_.size(),
        [&](std::size_t frame) {
          step.frameSubmitted();
          submit(frame, results_[frame].rows());
        },
        [&] { step.frameArrived(); });
    for (std::size_t frame = 0; frame < results_.size(); ++frame) {
      step.deliver({results_[frame].rows(), window(frame)});
    }
  }

 protected:
  virtual void submit(std::size_t frame, Rows result) {
    pipeline_.submit(rowsOf(window(frame)), result);
  }

  Pipeline& pipeline() { return pipeline_; }
  [[nodiscard]] std::span<std::byte> tape() const { return tape_.bytes(); }
  [[nodiscard]] Frame window(std::size_t frame) const {
    return {shape_, tape().subspan(frame * stride, shape_.bytes()), nullptr};
  }

 private:
  Shape shape_;
  PinnedMemory tape_;
  std::vector<HostArray> results_;
  Pipeline pipeline_;
};

/// Uploads and downloads that do not wait for each other: the most that a pipeline could reach.
/// The downloads come from a copy of the tape on the device. As in a pipeline, each frame in flight
/// has a buffer to be uploaded to, so the step's last three uploads are there to be verified.
class Duplex final : public Stream {
 public:
  Duplex(const Setup& setup, StreamPlan plan)
      : Stream(setup, plan),
        queue_(setup.device.queue()),
        deviceTape_(setup.device.context(), CL_MEM_READ_WRITE, tape().size()) {}

  void load(const Frame& frame) override {
    Stream::load(frame);
    queue_.enqueueWriteBuffer(deviceTape_, CL_TRUE, 0, tape().size(), tape().data());
    queue_.finish();
  }

  void step(Step& step) override {
    Stream::step(step);
    const std::size_t frames = framesInStream(pipeline().uploadOf(0).shape());
    for (std::size_t frame = frames - framesInFlight; frame < frames; ++frame)
      step.deliver({pipeline().uploadOf(frame), window(frame)});
  }

 protected:
  void submit(std::size_t frame, Rows result) override {
    pipeline().submitApart(rowsOf(window(frame)), deviceTape_, frame * stride, result);
  }

 private:
  cl::CommandQueue queue_;
  cl::Buffer deviceTape_;
};

template <class R>
Benchmark stream(BenchmarkInfo info, StreamPlan plan) {
  info.path = Path::stream;
  info.takes.push_back(setting::slab);
  Benchmark made = benchmark<R>(std::move(info), plan);
  made.setUp = [plan, ofFrames = made.setUp](const Setup& setup) {
    const bool cut = setup.shape().size.isVolume() || plan.storage != Storage::pinned;
    return cut ? inSlabs(setup, plan) : ofFrames(setup);
  };
  return made;
}

}  // namespace

void addStream(Benchmarks& list) {
  list.push_back(stream<Stream>(
      {.key = "stream/serial",
       .label = "Serial",
       .sentence = "Upload, run a kernel and download, one frame after another on one queue"},
      {.inFlight = 1}));
  list.push_back(stream<Stream>(
      {.key = "stream/overlapped",
       .label = "Overlapped",
       .sentence =
           "The same with three frames in flight, and a queue for each of the three stages"},
      {}));
  list.push_back(stream<Stream>(
      {.key = "stream/overlapped-write",
       .label = "Overlapped, ordinary memory",
       .sentence = "Keep three slabs of a volume in flight, from and to ordinary memory",
       .takes = {setting::hostOffset, setting::pitch}},
      {.storage = Storage::ordinary}));
  list.back().info.volumes = Volumes::only;
  list.push_back(stream<Duplex>(
      {.key = "stream/duplex",
       .label = "Duplex, no kernel",
       .sentence = "Upload on one queue while another downloads, with no kernel: a stream's limit",
       .reference = true},
      {.withKernel = false}));
}

}  // namespace clferry
