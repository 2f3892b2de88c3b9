// Plain copies within one memory. The best of them is the limit for any work there.

#include <cstring>

#include "core/benchmarks/host_array.hpp"
#include "core/benchmarks/kernel_route.hpp"
#include "core/benchmarks/tuned_variants.hpp"

namespace clferry {
namespace {

class Memcpy final : public Route {
 public:
  explicit Memcpy(const Setup& setup) : in_(setup), out_(setup) {}

  void load(const Frame& frame) override { in_.assign(frame); }

  void step(Step& step) override {
    std::memcpy(out_.rows().start, in_.rows().start, in_.rows().bytes().size());
    step.deliver({out_.rows()});
  }

 private:
  HostArray in_;
  HostArray out_;
};

class EnqueueCopy final : public Route {
 public:
  explicit EnqueueCopy(const Setup& setup)
      : in_(setup.device, Memory::buffer, setup.shape()),
        out_(setup.device, Memory::buffer, setup.shape()) {}

  void load(const Frame& frame) override { in_.write(rowsOf(frame)).wait(); }

  void step(Step& step) override {
    step.await(in_.copyTo(out_));
    step.deliver({out_});
  }

 private:
  DeviceFrame in_;
  DeviceFrame out_;
};

}  // namespace

void addCopy(Benchmarks& list) {
  list.push_back(
      benchmark<Memcpy>({.key = "copy/memcpy",
                         .label = "Host memcpy",
                         .sentence = "Copy the frame on the host with memcpy, on one core",
                         .path = Path::onHost,
                         .memory = Memory::host,
                         .reference = true}));
  list.push_back(
      benchmark<EnqueueCopy>({.key = "copy/enqueue",
                              .label = "Driver's copy",
                              .sentence = "Copy one buffer to another with clEnqueueCopyBuffer",
                              .reference = true}));
  list.push_back(kernelBenchmark(
      {.key = "copy/tuned",
       .label = "Tuned copy",
       .sentence = "Copy one buffer to another with a kernel made for this kind of device",
       .reference = true},
      tunedCopyVariants));
}

}  // namespace clferry
