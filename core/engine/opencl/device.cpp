#include "core/engine/opencl/device.hpp"

#include <stdexcept>

#include <fmt/format.h>

#include "core/base/errors.hpp"
#include "core/base/opencl/own_kernels.hpp"
#include "core/engine/log.hpp"
#include "core/engine/opencl/build_failure.hpp"
#include "core/engine/opencl/device_query.hpp"

namespace clferry {

namespace {

cl::Context contextFor(const cl::Device& device, ContextScope scope) {
  std::vector devices{device};
  if (scope == ContextScope::platform) {
    cl::Platform(device.getInfo<CL_DEVICE_PLATFORM>()).getDevices(CL_DEVICE_TYPE_ALL, &devices);
  }
  return {devices};
}

}  // namespace

Device::Device(DeviceInfo info, ContextScope scope)
    : info_(std::move(info)),
      handle_(findDevice(info_)),
      context_(contextFor(handle_, scope)),
      queue_(newQueue()) {}

Device::Device(const cl::CommandQueue& beside)
    : info_(queryDevice(beside.getInfo<CL_QUEUE_DEVICE>())),
      handle_(beside.getInfo<CL_QUEUE_DEVICE>()),
      context_(beside.getInfo<CL_QUEUE_CONTEXT>()),
      queue_(newQueue()) {}

void Device::noteSource(const kernels::Source& source) {
  if (std::ranges::count(sourcesUsed_, source.name) == 0) sourcesUsed_.emplace_back(source.name);
}

const cl::Program& Device::program(const kernels::Source& source, const std::string& options) {
  noteSource(source);
  const std::pair key(source.name, options);
  if (const auto found = programs_.find(key); found != programs_.end()) return found->second;

  if (const auto reason = whyTooOld(info_)) throw Unsupported(*reason);
  engineLog().debug("building {} with {}", source.name, options);
  const cl::Program program(
      context_, fmt::format("{}#line 1\n{}{}", kernelPrelude,
                            source.header == nullptr ? "" : source.header->text, source.text));
  // The bindings' own call asks for the log after any failure, and so can hide the real one.
  const cl_int status = clBuildProgram(program(), 1, &handle_(),
                                       ("-cl-std=CL1.2 -w " + options).c_str(), nullptr, nullptr);
  if (status == CL_BUILD_PROGRAM_FAILURE) {
    const auto log = program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(handle_);
    engineLog().error("{} did not build:\n{}", source.name, log);
    throw std::runtime_error(
        fmt::format("the kernel {} did not build: {}", source.name, whyNotBuilt(info_, log)));
  }
  check(status, "clBuildProgram");
  return programs_.emplace(key, program).first->second;
}

}  // namespace clferry
