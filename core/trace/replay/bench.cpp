#include "core/trace/replay/bench.hpp"

#include <algorithm>
#include <stdexcept>

namespace clferry::trace {
namespace {

constexpr std::size_t guardBytes = std::size_t{64} << 10;
constexpr char guardByte = 0x5a;

cl::Device deviceOf(const tuning::Subject& subject) {
  std::vector<cl::Platform> platforms;
  cl::Platform::get(&platforms);
  for (const cl::Platform& platform : platforms) {
    std::vector<cl::Device> devices;
    platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
    for (const cl::Device& device : devices) {
      if (device.getInfo<CL_DEVICE_NAME>() == subject.device &&
          device.getInfo<CL_DRIVER_VERSION>() == subject.driver)
        return device;
    }
  }
  throw std::runtime_error("its device is not among those that 'clferry devices' lists");
}

const std::size_t* orNull(const tuning::Sizes& sizes) {
  return sizes.empty() ? nullptr : sizes.data();
}

}  // namespace

Bench::Bench(tuning::SavedLaunch launch)
    : launch_(std::move(launch)),
      device_(deviceOf(launch_.subject)),
      context_(device_),
      queue_(context_, device_, CL_QUEUE_PROFILING_ENABLE) {
  for (std::size_t place = 0; place < launch_.arguments.size(); ++place) {
    if (launch_.arguments[place].is != tuning::SavedArgument::Is::buffer) continue;
    std::string bytes = launch_.arguments[place].bytes + std::string(guardBytes, guardByte);
    buffers_.try_emplace(place, bytes.size(),
                         cl::Buffer(context_, CL_MEM_COPY_HOST_PTR, bytes.size(), bytes.data()),
                         cl::Buffer(context_, CL_MEM_READ_WRITE, bytes.size()));
  }
  time(asWritten());
  bool anyChanges = false;
  for (auto& [place, buffer] : buffers_) {
    buffer.expected = bytesOf(buffer);
    if (buffer.expected.find_first_not_of(guardByte, buffer.bytes - guardBytes) !=
        std::string::npos)
      throw std::runtime_error("it writes past the end of a buffer as it is");
    buffer.changes = !buffer.expected.starts_with(launch_.arguments[place].bytes);
    anyChanges = anyChanges || buffer.changes;
  }
  if (!anyChanges) throw std::runtime_error("its first launch changed no buffer");
  if (!isRight(asWritten()))
    throw std::runtime_error("its result differs from one run to the next");
}

cl::Kernel& Bench::kernelFor(const tuning::Change& change) {
  cl::Kernel& kernel = kernels_[change.before + change.after];
  if (kernel() != nullptr) return kernel;
  const bool hasSource = launch_.binary.empty();
  const cl::Program program =
      hasSource
          ? cl::Program(context_,
                        change.rewrites() ? change.around(launch_.source) : launch_.source)
          : cl::Program(context_, {device_}, {{launch_.binary.begin(), launch_.binary.end()}});
  program.build((launch_.options + (hasSource ? " -cl-kernel-arg-info" : "")).c_str());
  cl::Kernel made(program,
                  change.after.empty() ? launch_.subject.kernel.c_str() : tuning::wrapperKernel);
  for (cl_uint place = 0; const auto& [is, number, bytes] : launch_.arguments) {
    using enum tuning::SavedArgument::Is;
    switch (is) {
      case value: made.setArg(place, bytes.size(), bytes.data()); break;
      case room: made.setArg(place, cl::Local(number)); break;
      case buffer: made.setArg(place, buffers_.at(place).used); break;
      case earlierBuffer: made.setArg(place, buffers_.at(number).used); break;
    }
    ++place;
  }
  return kernel = made;
}

Nanos Bench::time(const tuning::Change& change) {
  const cl::Kernel& kernel = kernelFor(change);
  for (const auto& [place, buffer] : buffers_) {
    if (buffer.changes || disturbed_)
      queue_.enqueueCopyBuffer(buffer.saved, buffer.used, 0, 0, buffer.bytes);
  }
  disturbed_ = false;
  cl::Event event;
  check(clEnqueueNDRangeKernel(queue_(), kernel(), static_cast<cl_uint>(change.shape.range.size()),
                               orNull(launch_.subject.offset), change.shape.range.data(),
                               orNull(change.shape.group), 0, nullptr, &event()),
        "clEnqueueNDRangeKernel");
  event.wait();
  return Nanos(std::max<cl_ulong>(event.getProfilingInfo<CL_PROFILING_COMMAND_END>() -
                                      event.getProfilingInfo<CL_PROFILING_COMMAND_START>(),
                                  1));
}

std::string Bench::bytesOf(const Buffer& buffer) {
  std::string bytes(buffer.bytes, '\0');
  queue_.enqueueReadBuffer(buffer.used, CL_TRUE, 0, bytes.size(), bytes.data());
  return bytes;
}

bool Bench::isRight(const tuning::Change& change) {
  try {
    time(change);
  } catch (const cl::Error&) {
    // A launch that has ruined the context must end this worker, and not look merely wrong.
    queue_.finish();
    disturbed_ = true;
    return false;
  }
  disturbed_ = !std::ranges::all_of(buffers_, [this](const auto& entry) {
    return bytesOf(entry.second) == entry.second.expected;
  });
  return !disturbed_;
}

}  // namespace clferry::trace
