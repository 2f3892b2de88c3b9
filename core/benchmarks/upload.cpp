// From the host to the device. Each step ends with a kernel that reads every pixel.

#include "core/benchmarks/frame_reader.hpp"
#include "core/benchmarks/host_array.hpp"
#include "core/benchmarks/object_source.hpp"

namespace clferry {
namespace {

template <class Array>
class Upload : public Route {
 public:
  Upload(const Setup& setup, cl_mem_flags flags)
      : host_(setup),
        objects_(setup, CL_MEM_READ_ONLY | flags,
                 (flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR)) != 0 ? host_.bytes().data()
                                                                             : nullptr),
        reader_(setup) {}

  void load(const Frame& frame) final { host_.assign(frame); }

  void step(Step& step) final {
    const DeviceFrame target = objects_.take(step);
    send(step, target);
    reader_.firstUse(step, target);
    step.deliver(target);
    objects_.done(step);
  }

 protected:
  virtual void send(Step& step, const DeviceFrame& target) = 0;

  Array host_;
  ObjectSource objects_;

 private:
  FrameReader reader_;
};

template <class Array>
class Write final : public Upload<Array> {
 public:
  explicit Write(const Setup& setup) : Upload<Array>(setup, 0) {}

  void send(Step& step, const DeviceFrame& target) override {
    step.phase(Phase::transfer);
    step.await(target.write(this->host_.bytes()));
  }
};

class CopyHostPtr final : public Upload<HostArray> {
 public:
  explicit CopyHostPtr(const Setup& setup) : Upload(setup, CL_MEM_COPY_HOST_PTR) {}

  // Creating the object has copied the frame, so no write is needed.
  void send(Step&, const DeviceFrame&) override {}
};

class UseHostPtr final : public Upload<HostArray> {
 public:
  explicit UseHostPtr(const Setup& setup) : Upload(setup, CL_MEM_USE_HOST_PTR) {}

  // The device may hold a copy of an older frame. A write from the object's own memory is the
  // specification's way to say that the host has changed it.
  void send(Step& step, const DeviceFrame& target) override {
    if (!objects_.reused()) return;
    step.phase(Phase::transfer);
    step.await(target.write(host_.bytes()));
  }
};

class AllocHostPtr final : public Upload<HostArray> {
 public:
  explicit AllocHostPtr(const Setup& setup) : Upload(setup, CL_MEM_ALLOC_HOST_PTR) {}

  void send(Step& step, const DeviceFrame& target) override {
    step.phase(Phase::fill);
    const Mapping mapping = target.map(CL_MAP_WRITE_INVALIDATE_REGION);
    mapping.copyFrom(host_.bytes());
    step.phase(Phase::transfer);
    // The host did the copying, so this event covers too little to stand for the step.
    target.unmap(mapping).wait();
  }
};

}  // namespace

void addUpload(Benchmarks& list) {
  const std::vector either = allOf<ObjectUse>();
  addForBufferAndImage<Write<HostArray>>(list, {.key = "upload/write",
                                                .label = "write",
                                                .sentence = "Write ordinary memory into the {}",
                                                .path = Path::toDevice,
                                                .objects = either});
  addForBufferAndImage<CopyHostPtr>(list, {.key = "upload/copy-host-ptr",
                                           .label = "COPY_HOST_PTR",
                                           .sentence = "Create the {} as a copy of ordinary memory",
                                           .path = Path::toDevice,
                                           .flag = HostFlag::copyHostPtr,
                                           .objects = {ObjectUse::fresh}});
  addForBufferAndImage<UseHostPtr>(
      list, {.key = "upload/use-host-ptr",
             .label = "USE_HOST_PTR",
             .sentence = "Let the {} use the frame's own page-aligned memory",
             .path = Path::toDevice,
             .flag = HostFlag::useHostPtr,
             .objects = either,
             .mayShareMemory = true});
  addForBufferAndImage<AllocHostPtr>(
      list, {.key = "upload/alloc-host-ptr",
             .label = "ALLOC_HOST_PTR",
             .sentence = "Map a host-accessible {}, copy the frame into it and unmap it",
             .path = Path::toDevice,
             .flag = HostFlag::allocHostPtr,
             .objects = either});
  addForBufferAndImage<Write<PinnedArray>>(
      list, {.key = "upload/pinned",
             .label = "pinned write",
             .sentence = "Write a frame that lives in pinned memory into the {}",
             .path = Path::toDevice,
             .objects = either,
             .reference = true});
}

}  // namespace clferry
