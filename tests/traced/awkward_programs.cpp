// Valid programs that a careless layer would harm. Each checks what it sees.

#include <algorithm>
#include <atomic>
#include <iostream>
#include <thread>

#include <CL/cl_icd.h>

#include "tests/traced/adder.hpp"

namespace traced {
namespace {

/// The queue is in order, so a read lies wholly before or wholly after each launch.
void readBesideCommandBuffer(Bench& bench) {
  Adder adder(bench, 16 * wordsPerMiB);
  const RecordedLaunch recorded(adder);
  std::atomic<std::size_t> added = 0;
  const std::jthread other([&](const std::stop_token& token) {
    for (; !token.stop_requested(); ++added) {
      cl::Event event;
      recorded.enqueue(&event);
      event.wait();
    }
  });
  for (std::size_t i = 0; i < bench.count; ++i) {
    while (added <= i) std::this_thread::sleep_for(std::chrono::milliseconds(1));
    adder.read();
    require(adder.allAre(adder.host[0]), "a read was torn");
  }
}

/// A kernel of another queue ends during a read, and its callback fills the buffer that is read.
void readBesideCallback(Bench& bench) {
  Adder target(bench, 16 * wordsPerMiB);
  Adder slow(bench, wordsPerMiB / 4, 250);
  slow.queue = {bench.context, bench.device};
  target.read();  // Whatever a first read sets up is then there.
  for (cl_uint value = 1; value <= bench.count; ++value) {
    auto filled = whenComplete(slow.launchAfter({}), [&target, value] {
      target.queue.enqueueFillBuffer(target.buffer, value, 0, target.bytes());
    });
    target.read();
    filled.get();
    target.queue.finish();
    require(target.allAre(value - 1) || target.allAre(value), "a read was torn");
  }
}

/// The kernel cannot end before its callback is set, so the driver's thread does the work.
void onDriversThread(const Bench& bench, const Adder& adder, std::function<void()> work) {
  cl::UserEvent gate(bench.context);
  auto done = whenComplete(adder.launchAfter({gate}), std::move(work));
  gate.setStatus(CL_COMPLETE);
  done.get();
}

/// COPY_HOST_PTR makes no blocking call of it, so a callback may use it.
void createInCallback(Bench& bench) {
  Adder adder(bench, wordsPerMiB);
  std::vector<cl_uint> sevens(adder.host.size(), 7);
  cl::Buffer made;
  onDriversThread(bench, adder, [&] {
    made = {bench.context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, adder.bytes(), sevens.data()};
  });
  adder.buffer = made;
  adder.read();
  require(adder.allAre(7), "the buffer lacks its data");
}

void releaseInCallback(Bench& bench) {
  Adder adder(bench, wordsPerMiB);
  adder.read();
  onDriversThread(bench, adder, [&] {
    adder.queue = bench.queue = cl::CommandQueue();
    bench.context = cl::Context();
  });
}

/// It releases everything while a kernel has yet to run, and then makes no further call.
void awaitContextDestructor(Bench& bench) {
  std::promise<void> destroyed;
  const auto tell = [](cl_context, void* to) { static_cast<std::promise<void>*>(to)->set_value(); };
  require(clSetContextDestructorCallback(bench.context(), tell, &destroyed) == CL_SUCCESS,
          "the callback was refused");
  {
    cl::UserEvent gate(bench.context);
    std::ignore = Adder(bench, wordsPerMiB / 4, 250).launchAfter({gate});
    bench.queue = cl::CommandQueue();
    bench.context = cl::Context();
    gate.setStatus(CL_COMPLETE);
  }
  destroyed.get_future().wait();
  std::cout << "the context is gone\n" << std::flush;
  // The driver's thread is still tidying up, and would race with the destructors of its globals.
  std::_Exit(0);
}

/// A queue that comes straight from the driver, as an extension's does, gets a released handle.
void reuseQueueHandles(Bench& bench) {
  // NOLINTNEXTLINE(*-reinterpret-cast): cl_khr_icd starts each object with its driver's table.
  const cl_icd_dispatch& driver = **reinterpret_cast<cl_icd_dispatch**>(bench.context());
  for (std::size_t i = 0; i < bench.count; ++i) {
    {
      const cl::CommandQueue plain(bench.context, bench.device);
    }
    const cl::CommandQueue timed(driver.clCreateCommandQueue(bench.context(), bench.device(),
                                                             CL_QUEUE_PROFILING_ENABLE, nullptr));
    require(timed.getInfo<CL_QUEUE_PROPERTIES>() == CL_QUEUE_PROFILING_ENABLE,
            "a queue lost its profiling");
    cl::Event marker;
    timed.enqueueMarkerWithWaitList(nullptr, &marker);
    timed.finish();
    require(marker.getProfilingInfo<CL_PROFILING_COMMAND_END>() > 0, "an event has no times");
  }
}

/// Two blocking transfers for each frame.
void addToFrames(Adder& adder, std::size_t frames) {
  for (cl_uint frame = 0; frame < frames; ++frame) {
    std::ranges::fill(adder.host, 10 * frame);
    adder.write();
    adder.launch();
    adder.read();
    require(adder.allAre(10 * frame + 1), "the result is wrong");
  }
}

/// Its queue and buffer keep the context alive.
void releaseContextEarly(Bench& bench) {
  Adder adder(bench, wordsPerMiB);
  bench.context = cl::Context();
  addToFrames(adder, bench.count);
}

void dropUserEvent(Bench& bench) {
  {
    const cl::UserEvent unused(bench.context);
  }
  Adder adder(bench, wordsPerMiB);
  addToFrames(adder, bench.count);
}

/// It launches `count` times, waits for a line of input, and does so again.
void pauseHalfway(Bench& bench) {
  Adder adder(bench, Adder::group);
  const auto half = [&] {
    for (std::size_t i = 0; i < bench.count; ++i) adder.launch();
    adder.read();
    std::cout << adder.host[0] << '\n' << std::flush;
  };
  half();
  std::cin.get();
  half();
}

}  // namespace

Programs awkwardPrograms() {
  return {{"read-beside-command-buffer", readBesideCommandBuffer},
          {"read-beside-callback", readBesideCallback},
          {"create-in-callback", createInCallback},
          {"release-in-callback", releaseInCallback},
          {"context-destructor", awaitContextDestructor},
          {"reused-queue-handles", reuseQueueHandles},
          {"released-context", releaseContextEarly},
          {"dropped-user-event", dropUserEvent},
          {"paused", pauseHalfway}};
}

}  // namespace traced
