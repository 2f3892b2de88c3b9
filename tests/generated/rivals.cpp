// Blocking transfers of a whole buffer, while a rival changes all of it through the same in-order
// queue. Which goes first is open, but each is one command, so a read sees one value throughout.

#include <cstring>
#include <latch>

#include "tests/generated/actor.hpp"

namespace generated {
namespace {

constexpr std::uint8_t rounds = 4;

void fillWith(cl_command_queue queue, const Object& buffer, std::uint8_t value,
              cl_event* event = nullptr) {
  must(clEnqueueFillBuffer(queue, buffer.memory.get(), &value, 1, 0, buffer.size, 0, nullptr,
                           event));
  must(clFlush(queue));
}

void writeWith(cl_command_queue queue, const Object& buffer, std::uint8_t value) {
  const Bytes sent(buffer.size, value);
  must(clEnqueueWriteBuffer(queue, buffer.memory.get(), CL_TRUE, 0, sent.size(), sent.data(), 0,
                            nullptr, nullptr));
}

bool readsWhole(cl_command_queue queue, const Object& buffer) {
  Bytes seen(buffer.size);
  must(clEnqueueReadBuffer(queue, buffer.memory.get(), CL_TRUE, 0, seen.size(), seen.data(), 0,
                           nullptr, nullptr));
  return std::memcmp(seen.data(), seen.data() + 1, seen.size() - 1) == 0;
}

}  // namespace

void Actor::readAgainstThread() {
  setUserEvents();
  const Queue queue(*cast_.device, context().get(), dice_, false);
  const bool replays = dice_.oneIn(3) && cast_.kernels && cast_.device->commandBuffers;
  const bool writes = dice_.oneIn(3);
  const Object buffer =
      makeBuffer(replays ? dice_.between(5000, 50'000) : anySize(), CL_MEM_READ_WRITE);
  fillWith(queue.handle, buffer, 0);
  const auto commands =
      replays ? record(stirKernel(buffer, 0, buffer.size, 1).get(), buffer.size, queue.handle)
              : nullptr;
  std::latch started(1);
  const std::jthread rival([&](const std::stop_token& stop) {
    started.count_down();
    for (std::uint8_t value = 1; value < 100 && !stop.stop_requested(); ++value) {
      if (replays) {
        must(
            cast_.device->commandBuffers->enqueue(0, nullptr, commands.get(), 0, nullptr, nullptr));
      } else {
        writes ? writeWith(queue.handle, buffer, value) : fillWith(queue.handle, buffer, value);
      }
      must(clFinish(queue.handle));
    }
  });
  started.wait();
  for (std::uint8_t round = 0; round < rounds; ++round) {
    if (dice_.oneIn(2)) writeWith(queue.handle, buffer, 200 + round);
    log_.expect("the read is whole", readsWhole(queue.handle, buffer));
  }
}

void Actor::readAgainstCallbacks() {
  setUserEvents();
  const Queue queue(*cast_.device, context().get(), dice_, false);
  const Queue other(*cast_.device, context().get(), dice_, false);
  const Object buffer = makeBuffer(anySize(), CL_MEM_READ_WRITE);
  const Object scratch = makeBuffer(buffer.size, CL_MEM_READ_WRITE);
  fillWith(queue.handle, buffer, 0);
  constexpr std::uint8_t callbacks = 2 * rounds;
  std::array<std::future<void>, callbacks> returned;
  for (std::uint8_t value = 0; value < callbacks; ++value) {
    cl_event event = nullptr;
    fillWith(other.handle, scratch, value, &event);
    returned[value] = onEvent(own(event, clReleaseEvent),
                              [&, value] { fillWith(queue.handle, buffer, value + 1); });
    if (value % 2 == 1) log_.expect("the read is whole", readsWhole(queue.handle, buffer));
  }
  for (const auto& each : returned) each.wait();
  must(clFinish(queue.handle));
}

}  // namespace generated
