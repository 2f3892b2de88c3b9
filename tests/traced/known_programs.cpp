// Programs whose calls the tests know by heart.

#include <algorithm>
#include <csignal>
#include <iostream>
#include <thread>

#include "tests/traced/bench.hpp"

namespace traced {
namespace {

constexpr std::size_t blockBytes = 4096;

/// The kernel, over one work-item of one block.
struct Tiny {
  explicit Tiny(const Bench& bench)
      : kernel(bench.build()), buffer(bench.context, CL_MEM_READ_WRITE, blockBytes) {
    bench.queue.enqueueFillBuffer(buffer, 0.0F, 0, blockBytes);
    bench.queue.finish();
    for (const cl_uint place : {0U, 1U}) kernel.setArg(place, buffer);
    for (const cl_uint place : {2U, 3U, 4U}) kernel.setArg(place, cl_uint{1});
  }
  cl::Kernel kernel;
  cl::Buffer buffer;
};

/// Each of four threads writes a block and reads half of one, `count` times, on a queue of its own.
void threads(Bench& bench) {
  std::vector<std::jthread> all(4);
  for (std::jthread& thread : all) {
    thread = std::jthread([&bench] {
      const cl::CommandQueue queue(bench.context, bench.device);
      const cl::Buffer buffer(bench.context, CL_MEM_READ_WRITE, blockBytes);
      std::vector<char> block(blockBytes);
      for (std::size_t i = 0; i < bench.count; ++i) {
        queue.enqueueWriteBuffer(buffer, CL_FALSE, 0, blockBytes, block.data());
        queue.enqueueReadBuffer(buffer, CL_TRUE, 0, blockBytes / 2, block.data());
      }
    });
  }
}

/// On an out-of-order queue, `count` launches wait in a chain behind a user event, while a write
/// that was enqueued later overtakes them.
void outOfOrder(Bench& bench) {
  const Tiny tiny(bench);
  const cl::CommandQueue queue(bench.context, bench.device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  cl::UserEvent gate(bench.context);
  std::vector<cl::Event> last{gate};
  for (std::size_t i = 0; i < bench.count; ++i) {
    const std::vector before = last;
    queue.enqueueNDRangeKernel(tiny.kernel, {}, {1, 1}, {}, &before, last.data());
  }
  const cl::Buffer other(bench.context, CL_MEM_READ_WRITE, blockBytes);
  float value = 0;
  queue.enqueueWriteBuffer(other, CL_FALSE, 0, sizeof value, &value);
  require(last[0].getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>() != CL_COMPLETE,
          "a launch did not wait");
  gate.setStatus(CL_COMPLETE);
  queue.finish();
  queue.enqueueReadBuffer(tiny.buffer, CL_TRUE, 0, sizeof value, &value);
  require(std::abs(value - static_cast<float>(bench.count)) < 0.5F, "a launch is missing");
}

/// With a wait after each hundred.
void launches(Bench& bench) {
  const Tiny tiny(bench);
  for (std::size_t i = 1; i <= bench.count; ++i) {
    bench.queue.enqueueNDRangeKernel(tiny.kernel, {}, {1, 1});
    if (i % 100 == 0 || i == bench.count) bench.queue.finish();
  }
}

[[gnu::noinline]] void launchWith(const Bench& bench, Tiny& tiny, cl_uint height) {
  tiny.kernel.setArg(3, height);
  bench.queue.enqueueNDRangeKernel(tiny.kernel, {}, {1, 1});
  bench.queue.finish();
}

/// Two launches from two places, for each of `count` values of an argument.
void newValues(Bench& bench) {
  Tiny tiny(bench);
  for (cl_uint value = 0x5ec2e700; value < 0x5ec2e700 + bench.count; ++value) {
    launchWith(bench, tiny, value);
    launchWith(bench, tiny, value);
  }
}

/// It prints what a function of PoCL's own says to `count` calls, of which the first is wrong.
void unknownExtension(Bench& bench) {
  const cl::Buffer data(bench.context, CL_MEM_READ_WRITE, blockBytes);
  const cl::Buffer size(bench.context, CL_MEM_READ_WRITE, blockBytes);
  void* address = clGetExtensionFunctionAddressForPlatform(
      bench.device.getInfo<CL_DEVICE_PLATFORM>(), "clSetContentSizeBufferPoCL");
  // NOLINTNEXTLINE(*-reinterpret-cast): OpenCL gives a void pointer.
  const auto pair = reinterpret_cast<cl_int (*)(cl_mem, cl_mem)>(address);
  require(pair != nullptr, "the driver is not PoCL");
  for (std::size_t i = 0; i < bench.count; ++i)
    std::cout << pair(i == 0 ? nullptr : data(), size()) << '\n';
}

/// A thread that is to be cancelled makes `count` calls before it comes to a place where it can be.
void cancelled(Bench& bench) {
  const auto work = [](void* data) -> void* {
    auto& own = *static_cast<Bench*>(data);
    pthread_cancel(pthread_self());
    for (; own.count > 0; --own.count) {
      clRetainContext(own.context());
      clReleaseContext(own.context());
    }
    pthread_testcancel();
    return nullptr;
  };
  pthread_t thread{};
  void* result = nullptr;
  pthread_create(&thread, nullptr, work, &bench);
  pthread_join(thread, &result);
  require(result != nullptr && bench.count == 0, "the thread was not cancelled at its own place");
}

/// On an out-of-order queue, `count` fills end while forty others wait. It prints how many of
/// their events anyone else still holds.
void overtaking(Bench& bench) {
  const cl::CommandQueue queue(bench.context, bench.device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  const auto fill = [&](const std::vector<cl::Event>* waitList) {
    cl::Event event;
    queue.enqueueFillBuffer(cl::Buffer(bench.context, CL_MEM_READ_WRITE, blockBytes), 0, 0,
                            blockBytes, waitList, &event);
    return event;
  };
  cl::UserEvent gate(bench.context);
  const std::vector<cl::Event> waitList{gate};
  for (int i = 0; i < 40; ++i) fill(&waitList);
  std::vector<cl::Event> ended(bench.count);
  for (cl::Event& event : ended) (event = fill(nullptr)).wait();
  std::cout << std::ranges::count_if(
      ended, [](const cl::Event& event) { return event.getInfo<CL_EVENT_REFERENCE_COUNT>() > 1; });
  gate.setStatus(CL_COMPLETE);
  queue.finish();
}

/// It starts a child after it has used OpenCL itself. Each launches `count` times.
void parent(Bench& bench) {
  launches(bench);
  const std::string child = "/proc/$PPID/exe launches " + std::to_string(bench.count);
  // NOLINTNEXTLINE(*-env33-c,*-command-processor)
  require(std::system(child.c_str()) == 0, "the child failed");
}

void killed(Bench& bench) {
  launches(bench);
  static_cast<void>(std::raise(SIGKILL));
}

/// It says when it has launched `count` times, and then idles.
void endless(Bench& bench) {
  launches(bench);
  std::cout << "waiting\n" << std::flush;
  std::this_thread::sleep_for(std::chrono::minutes(2));
}

}  // namespace

Programs knownPrograms() {
  return {{"threads", threads},      {"out-of-order", outOfOrder},
          {"launches", launches},    {"parent", parent},
          {"killed", killed},        {"endless", endless},
          {"new-values", newValues}, {"extension", unknownExtension},
          {"cancelled", cancelled},  {"overtaking", overtaking}};
}

}  // namespace traced
