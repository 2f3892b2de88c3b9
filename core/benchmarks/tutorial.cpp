// The six ways to refresh a grid in the memory-transfer tutorial of CONRAD, a framework for CT
// reconstruction. A grid is a frame with a host array and a device buffer. Each step ends when its
// commands complete.

#include "core/benchmarks/parts/enqueue_copy.hpp"
#include "core/benchmarks/parts/host_array.hpp"
#include "core/engine/host_memory.hpp"

namespace clferry {
namespace {

/// Copies the array, and gives the copy a buffer of its own.
void makeGrid(Step& step, const Setup& setup, std::span<const std::byte> source) {
  step.phase(Phase::allocate);
  const HostMemory array(source.size());
  logNewArray("malloc", array.bytes());
  const DeviceFrame buffer(setup.device, Memory::buffer, setup.shape());
  step.phase(Phase::fill);
  copyOnHost(rowsOf(source, setup.shape()), rowsOf(array.bytes(), setup.shape()));
  step.phase(Phase::transfer);
  step.await(buffer.write(rowsOf(array.bytes(), setup.shape())));
  step.deliver({buffer});
  step.phase(Phase::release);
}

class FromHost : public Route {
 public:
  explicit FromHost(const Setup& setup) : setup_(setup), array_(setup) {}
  void load(const Frame& frame) final { array_.assign(frame); }

 protected:
  Setup setup_;
  HostArray array_;
};

class NewGrid final : public FromHost {
 public:
  using FromHost::FromHost;
  void step(Step& step) override { makeGrid(step, setup_, array_.rows().bytes()); }
};

class NewImage final : public FromHost {
 public:
  using FromHost::FromHost;
  void step(Step& step) override {
    step.phase(Phase::allocate);
    const DeviceFrame image(setup_.device, Memory::image, setup_.shape());
    step.phase(Phase::transfer);
    step.await(image.write(array_.rows()));
    step.deliver({image});
    step.phase(Phase::release);
  }
};

class WriteExisting final : public FromHost {
 public:
  using FromHost::FromHost;
  void step(Step& step) override {
    step.phase(Phase::transfer);
    step.await(existing_.write(array_.rows()));
    step.deliver({existing_});
  }

 private:
  DeviceFrame existing_{setup_.device, setup_.memory, setup_.shape()};
};

class CloneGrid final : public Route {
 public:
  explicit CloneGrid(const Setup& setup)
      : setup_(setup), buffer_(setup.device, Memory::buffer, setup.shape()), array_(setup) {}

  void load(const Frame& frame) override { buffer_.write(rowsOf(frame)).wait(); }

  void step(Step& step) override {
    step.phase(Phase::readBack);
    step.await(buffer_.read(array_.rows()));
    makeGrid(step, setup_, array_.rows().bytes());
  }

 private:
  Setup setup_;
  DeviceFrame buffer_;
  HostArray array_;
};

}  // namespace

void addTutorial(Benchmarks& list) {
  const std::size_t first = list.size();
  list.push_back(benchmark<NewGrid>(
      {.key = "tutorial/new-grid",
       .label = "New grid",
       .sentence = "Method 1: copy the host array, allocate a buffer and upload the copy",
       .path = Path::toDevice}));
  list.push_back(benchmark<CloneGrid>(
      {.key = "tutorial/clone-grid",
       .label = "Clone grid",
       .sentence = "Method 2: read a device grid into its host array, and make a new grid of that",
       .path = Path::toDevice}));
  list.push_back(benchmark<WriteExisting>(
      {.key = "tutorial/write-buffer",
       .label = "Write buffer",
       .sentence = "Method 3: write the host array into the existing buffer",
       .path = Path::toDevice}));
  list.push_back(benchmark<EnqueueCopy>(
      {.key = "tutorial/buffer-to-image",
       .label = "Buffer to image",
       .sentence = "Method 4: copy the buffer into an existing image, without leaving the device",
       .path = Path::onDevice,
       .memory = Memory::image}));
  list.push_back(benchmark<NewImage>(
      {.key = "tutorial/new-image",
       .label = "New image",
       .sentence = "Method 5: allocate an image and write the host array into it",
       .path = Path::toDevice,
       .memory = Memory::image}));
  list.push_back(benchmark<WriteExisting>(
      {.key = "tutorial/write-image",
       .label = "Write image",
       .sentence = "Method 6: write the host array into the existing image",
       .path = Path::toDevice,
       .memory = Memory::image,
       .bufferTwin = "tutorial/write-buffer"}));
  for (Benchmark& each : std::span(list).subspan(first))
    each.info.job = "Refresh a frame on the device";
}

}  // namespace clferry
