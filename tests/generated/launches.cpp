// An actor's kernel launches, and what each does to the model.

#include "tests/generated/actor.hpp"

namespace generated {
namespace {

/// There is one size of work-group, since PoCL compiles a kernel again for each.
constexpr std::size_t group = 16;
constexpr cl_mem_flags limitsKernels = CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY;

std::size_t inGroups(std::size_t items) { return (items + group - 1) / group * group; }

void setArgument(cl_kernel kernel, cl_uint index, const Object& buffer) {
  cl_mem memory = buffer.memory.get();
  must(clSetKernelArg(kernel, index, sizeof(cl_mem), static_cast<const void*>(&memory)));
}

void setArgument(cl_kernel kernel, cl_uint index, std::size_t number) {
  const auto value = static_cast<cl_uint>(number);
  must(clSetKernelArg(kernel, index, sizeof value, &value));
}

void setArguments(cl_kernel kernel, const auto&... arguments) {
  cl_uint index = 0;
  (setArgument(kernel, index++, arguments), ...);
}

auto launchOf(cl_kernel kernel, std::size_t count) {
  return [kernel, items = inGroups(count)](const Call& call) {
    return clEnqueueNDRangeKernel(call.queue, kernel, 1, nullptr, &items, &group, call.waits,
                                  call.waitList, call.event);
  };
}

void stirModel(const Object& buffer, std::size_t first, std::size_t count, cl_uint added) {
  for (auto& byte : std::span(buffer.model() + first, count)) {
    byte = static_cast<std::uint8_t>(byte * 5U + added);
  }
}

}  // namespace

Owned<cl_kernel> Actor::stirKernel(const Object& buffer, std::size_t first, std::size_t count,
                                   cl_uint added) {
  if (dice_.oneIn(4) || !stir_) {
    stir_ = own(clCreateKernel(cast_.kernels.get(), "stir", Must().code()), clReleaseKernel);
  }
  setArguments(stir_.get(), buffer, first, count, added);
  return stir_;
}

Owned<cl_command_buffer_khr> Actor::record(cl_kernel kernel, std::size_t items,
                                           cl_command_queue queue) {
  const CommandBufferCalls& calls = *cast_.device->commandBuffers;
  const std::array<cl_command_buffer_properties_khr, 3> properties{
      CL_COMMAND_BUFFER_FLAGS_KHR, CL_COMMAND_BUFFER_SIMULTANEOUS_USE_KHR, 0};
  auto commands = own(calls.create(1, &queue, properties.data(), Must().code()), calls.release);
  items = inGroups(items);
  must(calls.addLaunch(commands.get(), nullptr, nullptr, kernel, 1, nullptr, &items, &group, 0,
                       nullptr, nullptr, nullptr));
  must(calls.finalize(commands.get()));
  return commands;
}

void Actor::launchOne() {
  const Object buffer = anyBuffer(limitsKernels);
  const Object other = anyBuffer(CL_MEM_WRITE_ONLY, &buffer);
  const std::size_t count =
      dice_.between(1, std::min({buffer.size, other.size, std::size_t{20'000}}));
  const std::size_t first = dice_.below(buffer.size - count + 1);
  if (dice_.oneIn(2)) {
    const auto added = static_cast<cl_uint>(dice_.roll());
    submit({&buffer}, Mode::nonBlocking,
           launchOf(stirKernel(buffer, first, count, added).get(), count));
    stirModel(buffer, first, count, added);
    return;
  }
  const auto blend =
      own(clCreateKernel(cast_.kernels.get(), "blend", Must().code()), clReleaseKernel);
  setArguments(blend.get(), buffer, first, count, other);
  submit({&buffer, &other}, Mode::nonBlocking, launchOf(blend.get(), count));
  std::transform(other.model(), other.model() + count, buffer.model() + first,
                 buffer.model() + first, std::bit_xor<>());
}

/// Most of these have no event and no wait list, as in a program's inner loop.
void Actor::launchMany() {
  const Object buffer = anyBuffer(limitsKernels);
  const auto queue = dice_.among(queues_);
  const std::size_t count = std::min(buffer.size, group);
  const auto changes = dice_.pick<std::size_t>({1, 30, 1000});
  cl_uint added = 1;
  const auto kernel = stirKernel(buffer, 0, count, added);
  const auto launch = launchOf(kernel.get(), count);
  const std::size_t launches = dice_.between(40, 200);
  for (std::size_t i = 0; i < launches; ++i) {
    if (dice_.oneIn(changes)) setArgument(kernel.get(), 3, ++added);
    stirModel(buffer, 0, count, added);
    if (i == 0 || !queue->inOrder() || dice_.oneIn(25)) {
      submit({&buffer}, Mode::nonBlocking, launch, queue);
    } else {
      must(launch({queue->handle, 0, nullptr, nullptr}));
      buffer.storage->last.event = nullptr;
    }
  }
}

void Actor::replayCommandBuffer() {
  const auto queue = dice_.among(queues_);
  if (!queue->inOrder()) return;
  const Object buffer = anyBuffer(limitsKernels);
  const std::size_t count = std::min<std::size_t>(buffer.size, 20'000);
  const auto commands = record(stirKernel(buffer, 0, count, 3).get(), count, queue->handle);
  const auto replay = [&](const Call& call) {
    return cast_.device->commandBuffers->enqueue(0, nullptr, commands.get(), call.waits,
                                                 call.waitList, call.event);
  };
  for (std::size_t left = dice_.between(1, 3); left > 0; --left) {
    submit({&buffer}, Mode::nonBlocking, replay, queue);
    stirModel(buffer, 0, count, 3);
  }
  checks_.emplace_back([commands, buffer] {});
}

}  // namespace generated
