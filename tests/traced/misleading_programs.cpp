// Programs whose traces invite a wrong report. Some print stopwatches, as lines of a name and ms.

#include <algorithm>
#include <atomic>
#include <chrono>
#include <ctime>
#include <fstream>
#include <iostream>
#include <thread>

#include "tests/traced/adder.hpp"

namespace traced {
namespace {

using namespace std::chrono_literals;
using Milliseconds = std::chrono::duration<double, std::milli>;

/// With these, a launch over 1 MiB takes a CPU's core about 0.2 s.
constexpr cl_uint slowRounds = 400;

Milliseconds timeOf(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::steady_clock::now() - start;
}

void printTime(const char* name, Milliseconds time) {
  std::cout << name << ' ' << time.count() << '\n';
}

/// Each blocking read is called while a slow launch holds back many tiny ones.
void launchGaps(Bench& bench) {
  constexpr cl_uint tinyLaunches = 5000;
  bench.queue = {bench.context, bench.device, CL_QUEUE_PROFILING_ENABLE};
  Adder slow(bench, wordsPerMiB, slowRounds / 8);
  const Adder tiny(bench, Adder::group);
  Milliseconds reading{};
  Milliseconds behindTiny{};
  for (std::size_t frame = 1; frame <= bench.count; ++frame) {
    cl::UserEvent gate(bench.context);
    const cl::Event first = slow.launchAfter({gate});
    for (cl_uint i = 1; i < tinyLaunches; ++i) tiny.launch();
    const cl::Event last = tiny.launchAfter({});
    cl::Event read;
    gate.setStatus(CL_COMPLETE);
    reading += timeOf([&] {
      slow.queue.enqueueReadBuffer(slow.buffer, CL_TRUE, 0, slow.bytes(), slow.host.data(), nullptr,
                                   &read);
    });
    require(slow.host[0] == frame, "the result is wrong");
    const auto behind =
        [called = read.getProfilingInfo<CL_PROFILING_COMMAND_QUEUED>()](const cl::Event& event) {
          return std::chrono::nanoseconds(
              std::max(event.getProfilingInfo<CL_PROFILING_COMMAND_END>(), called) - called);
        };
    reading -= behind(last);
    behindTiny += behind(last) - behind(first);
  }
  printTime("reading", reading);
  printTime("behind-tiny-launches", behindTiny);
}

/// Another thread sets the user event `count` ms after `wait` has been called.
void behindUserEvent(const Bench& bench,
                     const std::function<void(const std::vector<cl::Event>&)>& wait) {
  cl::UserEvent gate(bench.context);
  const std::vector<cl::Event> closed{gate};
  std::atomic<bool> called = false;
  std::chrono::steady_clock::time_point opened;
  std::jthread opener([&] {
    while (!called) std::this_thread::sleep_for(1ms);
    std::this_thread::sleep_for(std::chrono::milliseconds(bench.count));
    opened = std::chrono::steady_clock::now();
    gate.setStatus(CL_COMPLETE);
  });
  const Milliseconds blocked = timeOf([&] {
    called = true;
    wait(closed);
  });
  opener.join();
  printTime("after-opening", std::chrono::steady_clock::now() - opened);
  printTime("blocked", blocked);
}

void writeBehindUserEvent(Bench& bench) {
  const std::vector<char> frame(1 << 20, 7);
  const cl::Buffer buffer(bench.context, CL_MEM_READ_WRITE, frame.size());
  behindUserEvent(bench, [&](const std::vector<cl::Event>& gate) {
    bench.queue.enqueueWriteBuffer(buffer, CL_TRUE, 0, frame.size(), frame.data(), &gate);
  });
}

void firstLaunchBehindUserEvent(Bench& bench) {
  const Adder adder(bench, Adder::group);
  behindUserEvent(bench, [&](const std::vector<cl::Event>& gate) {
    std::ignore = adder.launchAfter(gate);
    adder.queue.finish();
  });
}

bool hasEnded(const cl::Event& event) {
  return event.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>() <= CL_COMPLETE;
}

Milliseconds threadsCpuTime() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

/// Keeps this thread's core busy for a moment, and says for how long.
Milliseconds compute() {
  const Milliseconds start = threadsCpuTime();
  while (threadsCpuTime() - start < 2ms) {
  }
  return 2ms;
}

/// Builds a slow kernel, which `run` launches and waits for. That gives the time that it computed.
Programs::mapped_type awaitingKernel(Milliseconds (*run)(const Adder&)) {
  return [run](Bench& bench) {
    printTime("whole", timeOf([&] {
                Adder adder(bench, wordsPerMiB, slowRounds);
                printTime("computed", run(adder));
                adder.queue.enqueueReadBuffer(adder.buffer, CL_TRUE, 0, sizeof(cl_uint),
                                              adder.host.data());
                require(adder.host[0] == 1, "the kernel did not run");
              }));
  };
}

Milliseconds pollIdly(const Adder& adder) {
  for (const cl::Event ran = adder.launchAfter({}); !hasEnded(ran);)
    std::this_thread::sleep_for(1ms);
  return {};
}

Milliseconds pollAndCompute(const Adder& adder) {
  Milliseconds computed{};
  for (const cl::Event ran = adder.launchAfter({}); !hasEnded(ran);) computed += compute();
  return computed;
}

Milliseconds awaitCallbackIdly(const Adder& adder) {
  whenComplete(adder.launchAfter({}), [] {}).get();
  return {};
}

Milliseconds computeUntilCallback(const Adder& adder) {
  Milliseconds computed{};
  const auto called = whenComplete(adder.launchAfter({}), [] {});
  while (called.wait_for(0s) != std::future_status::ready) computed += compute();
  return computed;
}

Milliseconds finishCommandBuffer(const Adder& adder) {
  const RecordedLaunch recorded(adder);
  recorded.enqueue();
  adder.queue.finish();
  return {};
}

void readBehindCommandBuffer(Bench& bench) {
  Adder adder(bench, wordsPerMiB, slowRounds / 4);
  const RecordedLaunch recorded(adder);
  printTime("loop", timeOf([&] {
              for (cl_uint frame = 1; frame <= bench.count; ++frame) {
                recorded.enqueue();
                adder.read();
                require(adder.host[0] == frame, "the result is wrong");
              }
            }));
}

/// It saves the buffer, and sends the same bytes back to undo a launch. Both transfers are needed.
void saveAndRestore(Bench& bench) {
  Adder adder(bench, wordsPerMiB);
  for (std::size_t i = 0; i < bench.count; ++i) {
    adder.launch();
    adder.read();
    adder.launch();
    adder.write();
  }
  adder.read();
  require(adder.allAre(static_cast<cl_uint>(bench.count)), "a launch was not undone");
}

enum class Filler : std::uint8_t { host, read };

/// A write's memory is the same at each call, and gets its frame's number before the write runs.
void fillAfterEnqueuing(const Bench& bench, Filler filler) {
  std::vector<cl_uint> frame(wordsPerMiB);
  const std::size_t bytes = frame.size() * sizeof(cl_uint);
  const cl::Buffer numbers(bench.context, CL_MEM_READ_WRITE, sizeof(cl_uint));
  const cl::Buffer target(bench.context, CL_MEM_READ_WRITE, bytes);
  for (cl_uint number = 1; number <= bench.count; ++number) {
    cl::UserEvent gate(bench.context);
    const std::vector<cl::Event> closed{gate};
    frame[0] = 0;
    if (filler == Filler::read) {
      bench.queue.enqueueFillBuffer(numbers, number, 0, sizeof number);
      bench.queue.enqueueReadBuffer(numbers, CL_FALSE, 0, sizeof number, frame.data(), &closed);
    }
    bench.queue.enqueueWriteBuffer(target, CL_FALSE, 0, bytes, frame.data(), &closed);
    if (filler == Filler::host) frame[0] = number;
    gate.setStatus(CL_COMPLETE);
    cl_uint arrived = 0;
    bench.queue.enqueueReadBuffer(target, CL_TRUE, 0, sizeof arrived, &arrived);
    require(arrived == number, "an old frame was sent");
  }
}

/// Each upload has the same bytes, and is needed, since a command buffer has changed them.
void resetAfterCommandBuffer(Bench& bench) {
  Adder adder(bench, wordsPerMiB);
  const RecordedLaunch recorded(adder);
  for (std::size_t i = 0; i < bench.count; ++i) {
    adder.write();
    recorded.enqueue();
    adder.queue.finish();
  }
  adder.read();
  require(adder.allAre(1), "the buffer was not reset");
}

/// One build, write, launch and read on each device of the platform.
void onEachDevice(Bench& bench) {
  std::vector<cl::Device> devices;
  cl::Platform(bench.device.getInfo<CL_DEVICE_PLATFORM>()).getDevices(CL_DEVICE_TYPE_ALL, &devices);
  for (const cl::Device& device : devices) {
    const cl::Context context(device);
    Adder adder({device, context, {context, device}}, Adder::group);
    adder.write();
    adder.launch();
    adder.read();
    require(adder.allAre(1), "the result is wrong");
  }
}

/// Each frame goes from ordinary memory to SVM, on to more SVM, and back.
void copyThroughSvm(Bench& bench) {
  constexpr std::size_t bytes = 4096;
  const auto allocate = [&] {
    return std::shared_ptr<void>(clSVMAlloc(bench.context(), CL_MEM_READ_WRITE, bytes, 0),
                                 [&](void* start) { clSVMFree(bench.context(), start); });
  };
  const auto copy = [&](void* to, const void* from) {
    require(clEnqueueSVMMemcpy(bench.queue(), CL_TRUE, to, from, bytes, 0, nullptr, nullptr) ==
                CL_SUCCESS,
            "a copy failed");
  };
  const auto first = allocate();
  const auto second = allocate();
  for (std::size_t i = 1; i <= bench.count; ++i) {
    const std::string frame(bytes, static_cast<char>(i));
    std::string back(bytes, 0);
    copy(first.get(), frame.data());
    copy(second.get(), first.get());
    copy(back.data(), second.get());
    require(back == frame, "the result is wrong");
  }
}

/// The source and options stay the same, while a header in the current folder changes.
void rebuildWithNewHeader(Bench& bench) {
  const std::string text = "#include \"step.h\"\nkernel void NAME(global uint* a) { *a = 1; }";
  for (std::size_t i = 0; i < bench.count; ++i) {
    const std::string name = "step" + std::to_string(i);
    std::ofstream("step.h") << "#define NAME " << name << '\n';
    const cl::Program program(bench.context, text);
    program.build("-I .");
    require(program.getInfo<CL_PROGRAM_KERNEL_NAMES>() == name, "an old header was built");
  }
}

void askForTooWideAnImage(Bench& bench) {
  const cl_image_format format{CL_RGBA, CL_FLOAT};
  cl_image_desc shape{};
  shape.image_type = CL_MEM_OBJECT_IMAGE2D;
  shape.image_width = bench.device.getInfo<CL_DEVICE_IMAGE2D_MAX_WIDTH>() + 1;
  shape.image_height = 1;
  cl_int error = CL_SUCCESS;
  clCreateImage(bench.context(), CL_MEM_READ_ONLY, &format, &shape, nullptr, &error);
  std::cout << error;
}

}  // namespace

Programs misleadingPrograms() {
  return {{"launch-gaps", launchGaps},
          {"write-behind-user-event", writeBehindUserEvent},
          {"launch-behind-user-event", firstLaunchBehindUserEvent},
          {"poll", awaitingKernel(pollIdly)},
          {"poll-and-compute", awaitingKernel(pollAndCompute)},
          {"callback", awaitingKernel(awaitCallbackIdly)},
          {"callback-and-compute", awaitingKernel(computeUntilCallback)},
          {"finish-command-buffer", awaitingKernel(finishCommandBuffer)},
          {"read-behind-command-buffer", readBehindCommandBuffer},
          {"save-and-restore", saveAndRestore},
          {"filled-by-host", [](Bench& bench) { fillAfterEnqueuing(bench, Filler::host); }},
          {"filled-by-read", [](Bench& bench) { fillAfterEnqueuing(bench, Filler::read); }},
          {"reset-after-command-buffer", resetAfterCommandBuffer},
          {"each-device", onEachDevice},
          {"svm", copyThroughSvm},
          {"changed-header", rebuildWithNewHeader},
          {"too-wide-image", askForTooWideAnImage}};
}

}  // namespace traced
