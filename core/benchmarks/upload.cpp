// From the host to the device. Each step ends with a kernel that reads every pixel.

#include "core/benchmarks/parts/frame_reader.hpp"
#include "core/benchmarks/parts/transfer_info.hpp"
#include "core/benchmarks/parts/transfers.hpp"

namespace clferry {
namespace {

template <class Up>
class Upload final : public Route {
 public:
  explicit Upload(const Setup& setup) : up_(setup), reader_(setup) {}

  void load(const Frame& frame) override { up_.load(frame); }

  void step(Step& step) override {
    const Ends ends = up_.upload(step);
    reader_.firstUse(step, ends.device);
    step.deliver({ends.device});
    up_.done(step);
  }

  [[nodiscard]] Variant variant() const override { return up_.variant(); }

 private:
  Up up_;
  FrameReader reader_;
};

class CopyHostPtr final : public Uploader {
 public:
  explicit CopyHostPtr(const Setup& setup) : Uploader(setup, CL_MEM_COPY_HOST_PTR) {}

  // Creating the object has copied the frame, so no write is needed.
  void send(Step& step, Rows, const DeviceFrame&) override { step.withoutEventTime(); }
};

class Rectangle final : public Uploader {
 public:
  using Uploader::Uploader;

  void send(Step& step, Rows host, const DeviceFrame& device) override {
    const Shape shape = device.shape();
    const Region region = setup().settings[setting::region].value_or(Region{shape.size});
    step.phase(Phase::transfer);
    step.await(device.writeRectangle(host.within(region, shape.pixel), {region.x, region.y}));
  }
};

class ViaBuffer final : public Uploader {
 public:
  using Uploader::Uploader;

  void send(Step& step, Rows host, const DeviceFrame& image) override {
    step.phase(Phase::transfer);
    step.await(buffer_.write(host));
    step.phase(Phase::work);
    step.await(buffer_.copyTo(image));
  }

 private:
  DeviceFrame buffer_{setup().device, Memory::buffer, setup().shape()};
};

}  // namespace

void addUpload(Benchmarks& list) {
  constexpr Path up = Path::toDevice;
  constexpr cl_map_flags invalidate = CL_MAP_WRITE_INVALIDATE_REGION;
  addForBufferAndImage<Upload<transfers::Write<Storage::ordinary>>>(
      list, up, {Technique::write, "write", "Write ordinary memory into the {}"});
  addForBufferAndImage<Upload<CopyHostPtr>>(
      list, up,
      {Technique::copyHostPtr, "COPY_HOST_PTR", "Create the {} as a copy of ordinary memory",
       HostFlag::copyHostPtr});
  addForBufferAndImage<Upload<transfers::UseHostPtr>>(
      list, up,
      {.technique = Technique::useHostPtr,
       .label = "USE_HOST_PTR",
       .sentence = "Let the {} use the frame's own memory",
       .flag = HostFlag::useHostPtr,
       .mayShareMemory = true});
  addForBufferAndImage<Upload<transfers::MapAndFill<CL_MEM_ALLOC_HOST_PTR, invalidate>>>(
      list, up,
      {Technique::allocHostPtr, "ALLOC_HOST_PTR",
       "Map a host-accessible {}, copy the frame into it and unmap it", HostFlag::allocHostPtr});
  addForBufferAndImage<Upload<transfers::MapAndFill<0, CL_MAP_WRITE>>>(
      list, up,
      {Technique::map, "map and fill",
       "Map the {} for writing, copy the frame into it and unmap it"});
  addForBufferAndImage<Upload<transfers::MapAndFill<0, invalidate>>>(
      list, up,
      {Technique::mapInvalidate, "invalidating map",
       "Map the {} without its old contents, copy the frame into it and unmap it"});
  addForBufferAndImage<Upload<transfers::Write<Storage::pinned>>>(
      list, up,
      {.technique = Technique::pinned,
       .label = "pinned write",
       .sentence = "Write a frame that lives in pinned memory into the {}"});
  addForBufferAndImage<Upload<transfers::StagedUp>>(
      list, up,
      {Technique::staged, "staged write",
       "Send ordinary memory to the {} by threads, through a small pinned ring"});
  addForBufferAndImage<Upload<Rectangle>>(
      list, up,
      {.technique = Technique::rectangle,
       .label = "rectangle",
       .sentence = "Write a rectangular region of the frame into the {}"});

  const TransferInfo viaBuffer{Technique::viaBuffer, "via a buffer",
                               "Write a kept buffer, and copy it into the {} on the device"};
  list.push_back(benchmark<Upload<ViaBuffer>>(viaBuffer.in(Memory::image, up)));
  BenchmarkInfo svm =
      TransferInfo{
          Technique::svm, {}, "Map coarse-grained SVM, copy the frame into it and unmap it"}
          .in(Memory::svm, up);
  svm.key = "upload/svm";
  svm.baseline.clear();
  svm.label = "SVM: map and fill";
  list.push_back(benchmark<Upload<transfers::MapAndFill<0, invalidate>>>(svm));
}

}  // namespace clferry
