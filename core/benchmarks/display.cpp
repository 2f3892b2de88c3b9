// From a buffer on the device into an OpenGL texture. Each step ends when OpenGL has finished.

#include "core/benchmarks/host_array.hpp"
#include "core/benchmarks/opengl.hpp"

namespace clferry {
namespace {

class ToTexture : public Route {
 public:
  ToTexture(const Setup& setup, const Device& device)
      : texture_(setup.shape()), result_(device, Memory::buffer, setup.shape()) {}

  void load(const Frame& frame) final { result_.write(rowsOf(frame)).wait(); }

  void step(Step& step) final {
    // OpenGL's part has no OpenCL event.
    step.withoutEventTime();
    show(step, result_, texture_);
    step.deliver({Elsewhere{texture_.shape(), [this](Rows rows) { texture_.read(rows); },
                            [this](ConstRows rows) { texture_.write(rows); }}});
  }

  [[nodiscard]] std::string variant() const final { return OpenGl::current().renderer(); }

 protected:
  virtual void show(Step& step, const DeviceFrame& result, const Texture& texture) = 0;
  [[nodiscard]] const Texture& texture() const { return texture_; }

 private:
  Texture texture_;
  DeviceFrame result_;
};

class ReadBack final : public ToTexture {
 public:
  explicit ReadBack(const Setup& setup) : ToTexture(setup, setup.device), host_(setup) {}

  void show(Step& step, const DeviceFrame& result, const Texture& texture) override {
    step.phase(Phase::readBack);
    result.read(host_.rows()).wait();
    step.phase(Phase::transfer);
    texture.write(host_.rows());
  }

 private:
  HostArray host_;
};

class PixelBuffer final : public ToTexture {
 public:
  explicit PixelBuffer(const Setup& setup) : ToTexture(setup, setup.device) {}

  void show(Step& step, const DeviceFrame& result, const Texture& texture) override {
    step.phase(Phase::readBack);
    result.read(texture.mapPixelBuffer()).wait();
    step.phase(Phase::transfer);
    texture.writeFromPixelBuffer();
  }
};

/// The device in a context that shares with OpenGL. Throws Unsupported if it cannot.
const Device& sharingDevice(const Setup& setup) {
  if (setup.device.handle().getInfo<CL_DEVICE_EXTENSIONS>().find("cl_khr_gl_sharing") ==
      std::string::npos) {
    throw Unsupported("the device has no cl_khr_gl_sharing");
  }
  const OpenGl& gl = OpenGl::current();
  thread_local std::optional<Device> device;
  try {
    if (!device) {
      device.emplace(setup.device.info(), ContextScope::device,
                     std::vector<cl_context_properties>{
                         CL_GL_CONTEXT_KHR, std::bit_cast<cl_context_properties>(gl.context()),
                         CL_EGL_DISPLAY_KHR, std::bit_cast<cl_context_properties>(gl.display())});
    }
  } catch (const cl::Error& error) {
    if (error.err() != CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR) throw;
    throw Unsupported("the device cannot share with the OpenGL renderer " + gl.renderer());
  }
  return *device;
}

class Sharing final : public ToTexture {
 public:
  explicit Sharing(const Setup& setup)
      : ToTexture(setup, sharingDevice(setup)),
        shared_{cl::ImageGL(sharingDevice(setup).context(), CL_MEM_WRITE_ONLY, GL_TEXTURE_2D, 0,
                            texture().name())},
        image_(sharingDevice(setup).queue(), cl::Image2D(shared_[0](), true), setup.shape()) {}

  void show(Step& step, const DeviceFrame& result, const Texture&) override {
    step.phase(Phase::transfer);
    result.queue().enqueueAcquireGLObjects(&shared_);
    const cl::Event copied = result.copyTo(image_);
    result.queue().enqueueReleaseGLObjects(&shared_);
    result.queue().finish();
    copied.wait();
  }

 private:
  std::vector<cl::Memory> shared_;
  DeviceFrame image_;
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
  list.push_back(benchmark<Sharing>(
      {.key = "display/gl-sharing",
       .label = "Shared texture",
       .sentence = "Copy the buffer into a texture that OpenCL shares, without leaving the device",
       .path = Path::toDisplay}));
  for (Benchmark& each : std::span(list).subspan(first)) each.tolerance = Tolerance::floatImage;
}

}  // namespace clferry
