// From a buffer on the device into an OpenGL texture. Each step ends when OpenGL has finished.

#include "core/benchmarks/parts/host_array.hpp"
#include "core/benchmarks/parts/imported_buffer.hpp"
#include "core/benchmarks/parts/opengl.hpp"
#include "core/engine/host_memory.hpp"

namespace clferry {
namespace {

class ToTexture : public Route {
 public:
  explicit ToTexture(const Setup& setup)
      : texture_(OpenGl::current(uuidOf(setup.device.handle())), setup.shape()),
        result_(setup.device, Memory::buffer, setup.shape()) {}

  void load(const Frame& frame) final { result_.write(rowsOf(frame)).wait(); }

  void step(Step& step) final {
    // OpenGL's part has no OpenCL event.
    step.withoutEventTime();
    show(step, result_, texture_);
    step.deliver({Elsewhere{texture_.shape(), [this](Rows rows) { texture_.read(rows); },
                            [this](ConstRows rows) { poison(rows); }}});
  }

  [[nodiscard]] Variant variant() const final { return {OpenGl::current().renderer()}; }

 protected:
  virtual void show(Step& step, const DeviceFrame& result, const Texture& texture) = 0;
  /// Overwrites all that holds the last step's frame.
  virtual void poison(ConstRows rows) { texture_.write(rows); }
  Texture& ownTexture() { return texture_; }

 private:
  Texture texture_;
  DeviceFrame result_;
};

class ReadBack final : public ToTexture {
 public:
  explicit ReadBack(const Setup& setup) : ToTexture(setup), host_(setup) {}

  void show(Step& step, const DeviceFrame& result, const Texture& texture) override {
    step.phase(Phase::readBack);
    result.read(host_.rows()).wait();
    step.phase(Phase::transfer);
    texture.write(host_.rows());
    logOtherWork("glTexSubImage2D", "from ordinary memory");
  }

 private:
  HostArray host_;
};

class PixelBuffer final : public ToTexture {
 public:
  using ToTexture::ToTexture;

  void show(Step& step, const DeviceFrame& result, const Texture& texture) override {
    step.phase(Phase::readBack);
    try {
      const Rows mapped = texture.mapPixelBuffer();
      CallLog::with([&](CallLog& log) { log.name(mapped.start, 1, "Pixel buffer"); });
      result.read(mapped).wait();
    } catch (const cl::Error& refusal) {
      // A driver may be unable to reach OpenGL's memory. If this read fails too, it is an error.
      result.read(rowsOf(HostMemory(result.shape().bytes()).bytes(), result.shape())).wait();
      throw Unsupported("the driver cannot read into a mapped pixel buffer: " + describe(refusal));
    }
    step.phase(Phase::transfer);
    texture.writeFromPixelBuffer();
    logOtherWork("glTexSubImage2D", "from the pixel buffer that the frame was read into");
  }
};

/// Vulkan allocates memory on the card. OpenCL imports it as a buffer, and OpenGL as a pixel
/// buffer.
class ExternalMemory final : public ToTexture {
 public:
  explicit ExternalMemory(const Setup& setup)
      : ExternalMemory(setup, ImportedBuffer::cardOf(setup.device)) {}

  void show(Step& step, const DeviceFrame& result, const Texture& texture) override {
    step.phase(Phase::work);
    shared_.acquire();
    std::ignore = result.copyTo(shared_.frame());
    shared_.release();

    step.phase(Phase::transfer);
    texture.writeFromImported();
    logOtherWork("glTexSubImage2D", "from a pixel buffer in the memory that OpenCL wrote");
  }

  void poison(ConstRows rows) override {
    shared_.acquire();
    shared_.frame().write(rows).wait();
    shared_.release();
    ToTexture::poison(rows);
  }

 private:
  ExternalMemory(const Setup& setup, const Uuid& device)
      : ToTexture(setup),
        memory_(cardToShare(device, OpenGl::current().card(), OpenGl::current().renderer()),
                setup.shape().bytes()),
        shared_(setup.device, memory_, setup.shape()) {
    ownTexture().importPixelBuffer(memory_);
  }

  ExportedMemory memory_;
  ImportedBuffer shared_;
};

}  // namespace

void addDisplay(Benchmarks& list) {
  const std::size_t first = list.size();
  list.push_back(benchmark<ReadBack>(
      {.key = "display/readback",
       .label = "Read-back",
       .sentence = "Read the buffer into ordinary memory, and fill the texture from that",
       .path = Path::toDisplay}));
  list.push_back(benchmark<PixelBuffer>(
      {.key = "display/pixel-buffer",
       .label = "Pixel buffer",
       .sentence = "Read the buffer into a mapped pixel buffer, and fill the texture from that",
       .path = Path::toDisplay,
       .reference = true}));
  list.push_back(benchmark<ExternalMemory>(
      {.key = "display/external-memory",
       .label = "Shared memory",
       .sentence = "Copy the buffer into memory that OpenGL shares, and fill the texture from that",
       .path = Path::toDisplay}));
  for (Benchmark& each : std::span(list).subspan(first)) {
    each.tolerance = Tolerance::floatImage;
    each.info.volumes = Volumes::no;
  }
}

}  // namespace clferry
