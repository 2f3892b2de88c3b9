// From the device to the host. Each step ends with every byte read on the host.

#include "core/benchmarks/frame_reader.hpp"
#include "core/benchmarks/host_array.hpp"
#include "core/benchmarks/object_source.hpp"

namespace clferry {
namespace {

template <class Array>
class Read final : public Route {
 public:
  explicit Read(const Setup& setup)
      : threads_(&setup.threads),
        host_(setup),
        objects_(setup, CL_MEM_READ_WRITE),
        original_(setup.device, Memory::buffer, setup.shape()) {}

  void load(const Frame& frame) override {
    original_.write(frame.bytes()).wait();
    if (const auto& kept = objects_.kept()) original_.copyTo(*kept).wait();
  }

  void step(Step& step) override {
    const DeviceFrame source = objects_.take(step);
    if (!objects_.reused()) {
      // A new object is empty. A copy on the device stands in for the kernel that would fill it.
      step.phase(Phase::fill);
      original_.copyTo(source).wait();
    }
    step.phase(Phase::transfer);
    step.await(source.read(host_.bytes()));
    step.firstUse([this] { readOnHost(host_.bytes(), *threads_); });
    step.deliver(host_.bytes());
    objects_.done(step);
  }

 private:
  ThreadPool* threads_;
  Array host_;
  ObjectSource objects_;
  DeviceFrame original_;
};

}  // namespace

void addDownload(Benchmarks& list) {
  addForBufferAndImage<Read<HostArray>>(list, {.key = "download/read",
                                               .label = "read",
                                               .sentence = "Read the {} into ordinary memory",
                                               .path = Path::toHost,
                                               .objects = allOf<ObjectUse>()});
  addForBufferAndImage<Read<PinnedArray>>(list, {.key = "download/pinned",
                                                 .label = "pinned read",
                                                 .sentence = "Read the {} into pinned memory",
                                                 .path = Path::toHost,
                                                 .objects = allOf<ObjectUse>(),
                                                 .reference = true});
}

}  // namespace clferry
