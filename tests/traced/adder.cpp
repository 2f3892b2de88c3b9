#include "tests/traced/adder.hpp"

#include <algorithm>
#include <array>

namespace traced {
namespace {

// The generator never reaches zero, which the compiler cannot know.
constexpr const char* adderSource = R"(
kernel void add_one(global uint* words, uint rounds) {
  uint state = words[get_global_id(0)] | 1;
  for (uint i = 0; i < rounds; ++i) {
    state ^= state << 13;
    state ^= state >> 17;
    state ^= state << 5;
  }
  words[get_global_id(0)] += state != 0;
})";

template <typename Function>
Function extension(cl_platform_id platform, const char* name) {
  void* address = clGetExtensionFunctionAddressForPlatform(platform, name);
  require(address != nullptr, "the driver has no command buffers");
  return reinterpret_cast<Function>(address);  // NOLINT(*-reinterpret-cast)
}

}  // namespace

Adder::Adder(const Bench& bench, std::size_t words, cl_uint rounds)
    : host(words),
      queue(bench.queue),
      buffer(bench.context, CL_MEM_COPY_HOST_PTR, bytes(), host.data()),
      kernel(cl::Program(bench.context, adderSource, true), "add_one") {
  kernel.setArg(0, buffer);
  kernel.setArg(1, rounds);
}

void Adder::launch() const { queue.enqueueNDRangeKernel(kernel, {}, {host.size()}, {group}); }

cl::Event Adder::launchAfter(const std::vector<cl::Event>& earlier) const {
  cl::Event event;
  queue.enqueueNDRangeKernel(kernel, {}, {host.size()}, {group}, &earlier, &event);
  queue.flush();
  return event;
}

void Adder::write() const { queue.enqueueWriteBuffer(buffer, CL_TRUE, 0, bytes(), host.data()); }

void Adder::read() { queue.enqueueReadBuffer(buffer, CL_TRUE, 0, bytes(), host.data()); }

bool Adder::allAre(cl_uint value) const {
  return std::ranges::all_of(host, [value](cl_uint word) { return word == value; });
}

RecordedLaunch::RecordedLaunch(const Adder& adder)
    : platform_(
          cl::Platform(adder.queue.getInfo<CL_QUEUE_DEVICE>().getInfo<CL_DEVICE_PLATFORM>())()) {
  // A driver may call the last launch pending for a moment after it has ended.
  const std::array<cl_command_buffer_properties_khr, 3> properties{
      CL_COMMAND_BUFFER_FLAGS_KHR, CL_COMMAND_BUFFER_SIMULTANEOUS_USE_KHR, 0};
  const auto create = extension<clCreateCommandBufferKHR_fn>(platform_, "clCreateCommandBufferKHR");
  const auto add = extension<clCommandNDRangeKernelKHR_fn>(platform_, "clCommandNDRangeKernelKHR");
  const auto end =
      extension<clFinalizeCommandBufferKHR_fn>(platform_, "clFinalizeCommandBufferKHR");
  commands_.reset(create(1, &adder.queue(), properties.data(), nullptr),
                  extension<clReleaseCommandBufferKHR_fn>(platform_, "clReleaseCommandBufferKHR"));
  const std::size_t items = adder.host.size();
  require(add(commands_.get(), nullptr, nullptr, adder.kernel(), 1, nullptr, &items, &Adder::group,
              0, nullptr, nullptr, nullptr) == CL_SUCCESS &&
              end(commands_.get()) == CL_SUCCESS,
          "the launch was not recorded");
}

void RecordedLaunch::enqueue(cl::Event* event) const {
  const auto run = extension<clEnqueueCommandBufferKHR_fn>(platform_, "clEnqueueCommandBufferKHR");
  require(run(0, nullptr, commands_.get(), 0, nullptr, event == nullptr ? nullptr : &(*event)()) ==
              CL_SUCCESS,
          "the command buffer was refused");
}

std::future<void> whenComplete(cl::Event event, std::function<void()> work) {
  using Task = std::packaged_task<void()>;
  auto task = std::make_unique<Task>(std::move(work));
  std::future<void> done = task->get_future();
  event.setCallback(
      CL_COMPLETE,
      [](cl_event, cl_int, void* own) { (*std::unique_ptr<Task>(static_cast<Task*>(own)))(); },
      task.release());
  return done;
}

}  // namespace traced
