// A run of frames from pinned memory to pinned memory. A sample is the time for each frame.
// A volume is one such run by itself, of its slabs: see slabs.cpp.

#include "core/benchmarks/parts/copy_kernel.hpp"
#include "core/benchmarks/parts/host_array.hpp"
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

  /// A frame is submitted once the one `depth` before it has arrived.
  Stream(const Setup& setup, std::size_t depth)
      : shape_(setup.shape()),
        depth_(depth),
        tape_(setup.device.queue(), shape_.bytes() + stride * framesInStream(shape_)) {
    for (std::size_t i = 0; i < framesInStream(shape_); ++i)
      results_.emplace_back(setup, Storage::pinned);
    const PixelType pixel = isFloat(shape_.pixel) ? shape_.pixel : PixelType::u8;
    const auto rest = static_cast<std::uint32_t>(stride * results_.size() / bytesPerPixel(pixel));
    std::ranges::copy(makePattern({{rest, 1}, pixel}, setup.threads).bytes(),
                      &tape()[shape_.bytes()]);
  }

  void load(const Frame& frame) override { std::ranges::copy(frame.bytes(), tape().begin()); }

  void step(Step& step) override {
    try {
      carryFrames(step);
    } catch (const cl::Error&) {
      // Commands that are still on their way use host memory that is about to be released.
      for (const Queue& queue : queues_) clFinish(queue.handle());
      throw;
    }
    for (std::size_t frame = 0; frame < results_.size(); ++frame) {
      step.deliver({results_[frame].rows(), window(frame)});
    }
  }

 protected:
  /// Enqueues one frame's commands, and returns those that end it.
  virtual std::vector<cl::Event> submit(Step& step, std::size_t frame) = 0;

  [[nodiscard]] std::span<std::byte> tape() const { return tape_.bytes(); }
  [[nodiscard]] Frame window(std::size_t frame) const {
    return {shape_, tape().subspan(frame * stride, shape_.bytes()), nullptr};
  }

  struct Queue {
    std::string name;
    cl::CommandQueue handle;
  };

  void addQueue(Queue queue) { queues_.push_back(std::move(queue)); }
  [[nodiscard]] const Queue& queueAt(std::size_t index) const { return queues_[index]; }

  cl::Event upload(Step& step, std::size_t frame, const Queue& queue, const DeviceFrame& to) const {
    cl::Event event;
    queue.handle.enqueueWriteBuffer(to.buffer(), CL_FALSE, 0, shape_.bytes(),
                                    window(frame).bytes().data(), nullptr, &event);
    return started(step, {queue.name, Phase::transfer, frame}, queue, event);
  }

  cl::Event download(Step& step, std::size_t frame, const Queue& queue, const cl::Buffer& from,
                     Bytes offset, const std::vector<cl::Event>& after) const {
    cl::Event event;
    queue.handle.enqueueReadBuffer(from, CL_FALSE, offset, shape_.bytes(),
                                   results_[frame].rows().start, &after, &event);
    return started(step, {queue.name, Phase::download, frame}, queue, event);
  }

  /// A command that another queue waits for must be flushed.
  static cl::Event started(Step& step, QueuedCommand command, const Queue& queue,
                           const cl::Event& event) {
    queue.handle.flush();
    step.draw(std::move(command), event);
    return event;
  }

 private:
  void carryFrames(Step& step) {
    std::vector<std::vector<cl::Event>> onItsWay;
    for (std::size_t frame = 0; frame < results_.size() + depth_; ++frame) {
      if (frame >= depth_) {
        for (const cl::Event& event : onItsWay[frame - depth_]) event.wait();
        step.frameArrived();
      }
      if (frame >= results_.size()) continue;
      step.frameSubmitted();
      onItsWay.push_back(submit(step, frame));
    }
  }

  Shape shape_;
  std::size_t depth_;
  PinnedMemory tape_;
  std::vector<HostArray> results_;
  std::vector<Queue> queues_;
};

/// Upload, kernel and download. With one frame in flight they share a queue; with more, each has
/// its own, and each frame in flight its own pair of buffers.
class Pipeline final : public Stream {
 public:
  Pipeline(const Setup& setup, std::size_t depth)
      : Stream(setup, depth), kernel_(copyKernel(setup)) {
    for (const char* name : {"upload queue", "kernel queue", "download queue"}) {
      addQueue(depth == 1 ? Queue{"one queue", setup.device.queue()}
                          : Queue{name, setup.device.newQueue()});
    }
    for (std::size_t i = 0; i < 2 * depth; ++i)
      buffers_.emplace_back(setup.device, Memory::buffer, setup.shape());
  }

  std::vector<cl::Event> submit(Step& step, std::size_t frame) override {
    const DeviceFrame& in = buffers_[2 * frame % buffers_.size()];
    const DeviceFrame& out = buffers_[(2 * frame + 1) % buffers_.size()];
    const cl::Event sent = upload(step, frame, queueAt(0), in);
    const cl::Event worked = started(step, {queueAt(1).name, Phase::work, frame}, queueAt(1),
                                     kernel_.run(in, out, queueAt(1).handle, {sent}));
    return {download(step, frame, queueAt(2), out.buffer(), 0, {worked})};
  }

 private:
  Kernel kernel_;
  std::vector<DeviceFrame> buffers_;
};

/// Uploads and downloads that do not wait for each other: the most that a pipeline could reach.
/// The downloads come from a copy of the tape on the device. As in a pipeline, each frame in flight
/// has a buffer to be uploaded to, so the step's last three uploads are there to be verified.
class Duplex final : public Stream {
 public:
  static constexpr std::size_t inFlight = 3;

  explicit Duplex(const Setup& setup)
      : Stream(setup, inFlight),
        deviceTape_(setup.device.context(), CL_MEM_READ_WRITE, tape().size()) {
    addQueue({"upload queue", setup.device.queue()});
    addQueue({"download queue", setup.device.newQueue()});
    for (std::size_t i = 0; i < inFlight; ++i) {
      uploaded_.emplace_back(setup.device, Memory::buffer, setup.shape());
    }
  }

  void load(const Frame& frame) override {
    Stream::load(frame);
    queueAt(0).handle.enqueueWriteBuffer(deviceTape_, CL_TRUE, 0, tape().size(), tape().data());
    queueAt(0).handle.finish();
  }

  void step(Step& step) override {
    Stream::step(step);
    const std::size_t frames = framesInStream(uploaded_[0].shape());
    for (std::size_t frame = frames - inFlight; frame < frames; ++frame)
      step.deliver({uploaded_[frame % inFlight], window(frame)});
  }

  std::vector<cl::Event> submit(Step& step, std::size_t frame) override {
    return {upload(step, frame, queueAt(0), uploaded_[frame % inFlight]),
            download(step, frame, queueAt(1), deviceTape_, frame * stride, {})};
  }

 private:
  cl::Buffer deviceTape_;
  std::vector<DeviceFrame> uploaded_;
};

template <class R, class... Arguments>
Benchmark stream(BenchmarkInfo info, SlabPlan slabs, Arguments... arguments) {
  info.path = Path::stream;
  info.takes.push_back(setting::slab);
  Benchmark made = benchmark<R>(std::move(info), arguments...);
  made.setUp = [slabs, ofFrames = made.setUp](const Setup& setup) {
    const bool cut = setup.shape().size.isVolume() || slabs.storage != Storage::pinned;
    return cut ? inSlabs(setup, slabs) : ofFrames(setup);
  };
  return made;
}

}  // namespace

void addStream(Benchmarks& list) {
  list.push_back(stream<Pipeline>(
      {.key = "stream/serial",
       .label = "Serial",
       .sentence = "Upload, run a kernel and download, one frame after another on one queue"},
      {.inFlight = 1}, std::size_t{1}));
  list.push_back(stream<Pipeline>(
      {.key = "stream/overlapped",
       .label = "Overlapped",
       .sentence =
           "The same with three frames in flight, and a queue for each of the three stages"},
      {}, framesInFlight));
  list.push_back(stream<Pipeline>(
      {.key = "stream/overlapped-write",
       .label = "Overlapped, ordinary memory",
       .sentence = "Keep three slabs of a volume in flight, from and to ordinary memory",
       .takes = {setting::hostOffset, setting::pitch}},
      {.storage = Storage::ordinary}, framesInFlight));
  list.back().info.volumes = Volumes::only;
  list.push_back(stream<Duplex>(
      {.key = "stream/duplex",
       .label = "Duplex, no kernel",
       .sentence = "Upload on one queue while another downloads, with no kernel: a stream's limit",
       .reference = true},
      {.withKernel = false}));
}

}  // namespace clferry
