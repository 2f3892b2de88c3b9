#include "tests/support/faulty_benchmarks.hpp"

#include <csignal>
#include <iostream>

#include "core/benchmarks/list.hpp"

namespace clferry::test {
namespace {

using namespace std::chrono_literals;

/// What one step is about to write, for a fault to tamper with.
struct Attempt {
  int number;  ///< From 1, within the round.
  Shape shape;
  std::vector<std::byte>& bytes;
  Bytes& length;
};

using Fault = void (*)(const Attempt&);

/// A write into an existing buffer.
class FaultyWrite : public Route {
 public:
  FaultyWrite(const Setup& setup, Fault fault)
      : queue_(setup.device.queue()),
        buffer_(setup.device, Memory::buffer, setup.shape()),
        fault_(fault) {}

  void load(const Frame& frame) override { frame_ = frame; }

  void step(Step& step) override {
    std::vector bytes(frame_.bytes().begin(), frame_.bytes().end());
    Bytes length = bytes.size();
    step.phase(Phase::fill);
    fault_({++steps_, frame_.shape(), bytes, length});
    step.phase(Phase::transfer);
    if (length > 0) {
      queue_.enqueueWriteBuffer(cl::Buffer(buffer_.object()(), true), CL_TRUE, 0, length,
                                bytes.data());
    }
    step.deliver({buffer_});
  }

 private:
  cl::CommandQueue queue_;
  DeviceFrame buffer_;
  Fault fault_;
  Frame frame_;
  int steps_ = 0;
};

class DiesOnRelease final : public FaultyWrite {
 public:
  explicit DiesOnRelease(const Setup& setup) : FaultyWrite(setup, [](const Attempt&) {}) {}
  ~DiesOnRelease() override { static_cast<void>(std::raise(SIGKILL)); }
};

}  // namespace

Benchmarks withFaultyBenchmarks() {
  Benchmarks list = allBenchmarks();
  const auto add = [&](const std::string& word, Fault fault,
                       const Workload& workload = workloads::copy()) {
    list.push_back(benchmark<FaultyWrite>(workload,
                                          {.key = "faulty/" + word,
                                           .label = word,
                                           .sentence = "Goes wrong on purpose",
                                           .path = Path::toDevice},
                                          fault));
  };
  add("none", [](const Attempt&) {});
  add("stale", [](const Attempt& now) { now.length = now.number == 1 ? now.length : 0; });
  add("partial", [](const Attempt& now) { now.length -= bytesPerPixel(now.shape.pixel); });
  add("shifted", [](const Attempt& now) {
    std::ranges::copy_backward(std::span(now.bytes).first(now.length - now.shape.rowBytes()),
                               now.bytes.end());
  });
  // Right on the pattern, which is step 2, and idle from then on, but for one more write.
  add("tires", [](const Attempt& now) { now.length = now.number <= 3 ? now.length : 0; });
  add("not-transposed", [](const Attempt&) {}, workloads::transpose());
  add("throws",
      [](const Attempt&) { throw cl::Error(CL_OUT_OF_RESOURCES, "clEnqueueWriteBuffer"); });
  add("dawdles", [](const Attempt&) { std::this_thread::sleep_for(3ms); });
  add("prints", [](const Attempt& now) {
    if (now.number == 1) std::cout << R"({"event":"run-finished","stopped":true})" << '\n';
  });
  // PoCL's own handler swallows a raised SIGSEGV.
  add("dies", [](const Attempt&) { static_cast<void>(std::raise(SIGKILL)); });
  add("hangs", [](const Attempt&) { std::this_thread::sleep_for(1h); });
  list.push_back(benchmark<DiesOnRelease>(
      {.key = "faulty/dies-on-release", .label = "dies on release", .sentence = "Goes wrong"}));
  return list;
}

}  // namespace clferry::test
