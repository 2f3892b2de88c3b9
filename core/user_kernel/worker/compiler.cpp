#include "core/user_kernel/worker/compiler.hpp"

#include <fmt/format.h>

#include "core/base/errors.hpp"
#include "core/base/system/muted_errors.hpp"
#include "core/engine/opencl/build_failure.hpp"

namespace clferry::user {
namespace {

Parameter parameterOf(const cl::Kernel& kernel, cl_uint index) {
  Parameter parameter{kernel.getArgInfo<CL_KERNEL_ARG_NAME>(index)};
  std::string& type = parameter.typeName = kernel.getArgInfo<CL_KERNEL_ARG_TYPE_NAME>(index);
  const auto space = kernel.getArgInfo<CL_KERNEL_ARG_ADDRESS_QUALIFIER>(index);
  const auto access = kernel.getArgInfo<CL_KERNEL_ARG_ACCESS_QUALIFIER>(index);
  if (type.ends_with('*')) {
    type.erase(type.find_last_not_of("* ") + 1);
    parameter.kind =
        space == CL_KERNEL_ARG_ADDRESS_LOCAL ? ArgumentKind::local : ArgumentKind::buffer;
    parameter.constant = space == CL_KERNEL_ARG_ADDRESS_CONSTANT;
    parameter.readOnly =
        parameter.constant ||
        (kernel.getArgInfo<CL_KERNEL_ARG_TYPE_QUALIFIER>(index) & CL_KERNEL_ARG_TYPE_CONST) != 0;
  } else if (access != CL_KERNEL_ARG_ACCESS_NONE) {
    parameter.kind = ArgumentKind::image;
    parameter.readOnly = access == CL_KERNEL_ARG_ACCESS_READ_ONLY;
  } else if (type == "sampler_t") {
    parameter.kind = ArgumentKind::sampler;
  }
  parameter.type = elementNamed(type);
  return parameter;
}

}  // namespace

Build compile(const Device& device, const std::string& source, const std::string& options) {
  // A compiler also prints how many errors it has found.
  const MutedErrors muted;
  const cl::Program program(device.context(), source);
  const cl_int status =
      clBuildProgram(program(), 1, &device.handle()(), (options + " -cl-kernel-arg-info").c_str(),
                     nullptr, nullptr);
  if (status == CL_SUCCESS) return {program};
  if (status == CL_INVALID_BUILD_OPTIONS)
    return {program, fmt::format("the driver refuses the options '{}'", options)};
  if (status != CL_BUILD_PROGRAM_FAILURE && status != CL_INVALID_BINARY)
    check(status, "clBuildProgram");
  const auto log = program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device.handle());
  return {program, diagnosticsIn(log).empty() ? whyNotBuilt(device.info(), log) : log};
}

// Each define stands for a second macro, which has the value. After the source, that macro is
// changed, and a define that does not follow is no longer ours. A value that the preprocessor
// cannot work out counts as false, hence the #else.
Build compileWith(const Device& device, const std::string& source, std::string options,
                  std::span<const Define> defines) {
  std::string checked = source;
  for (const auto& [name, value] : defines) {
    options += fmt::format(" -D{0}=clferry_value_{0} -Dclferry_value_{0}={1}", name, value);
    checked += fmt::format(R"(
#undef clferry_value_{0}
#define clferry_value_{0} 1974011
#if {0} == 1974011
#else
#error clferry_lost_{0}.
#endif
)",
                           name);
  }
  Build build = compile(device, checked, options);
  for (const auto& [name, value] : defines) {
    if (build.failure.find(fmt::format("clferry_lost_{}.", name)) != std::string::npos)
      return {build.program, whyNotTunable(name), name};
  }
  if (!diagnosticsIn(build.failure).empty()) build.failure = withMarkedLines(build.failure, source);
  return build;
}

const cl::Program& Compiler::program(const Device& device, const std::string& options,
                                     const std::vector<Define>& defines) {
  if (std::exchange(context_, device.context())() != device.context()()) builds_.clear();
  const std::string key = options + ' ' + definesOf({{}, defines});
  if (!builds_.contains(key)) builds_[key] = compileWith(device, source_, options, defines);
  const Build& built = builds_[key];
  if (built.failure.empty()) return built.program;
  // NVIDIA's driver finds this out as it builds.
  if (built.failure.find("too much shared data") != std::string::npos)
    throw Unsupported("the kernel needs more local memory than the device has");
  throw InputError("it did not build: " + firstErrorIn(built.failure));
}

Signature signatureOf(const cl::Kernel& kernel, const Device& device) {
  Signature signature{kernel.getInfo<CL_KERNEL_FUNCTION_NAME>()};
  for (cl_uint index = 0; index < kernel.getInfo<CL_KERNEL_NUM_ARGS>(); ++index)
    signature.parameters.push_back(parameterOf(kernel, index));
  const auto required = kernel.getWorkGroupInfo<CL_KERNEL_COMPILE_WORK_GROUP_SIZE>(device.handle());
  if (required[0] != 0) signature.requiredGroup.assign(required.begin(), required.end());
  signature.localMemory = kernel.getWorkGroupInfo<CL_KERNEL_LOCAL_MEM_SIZE>(device.handle());
  // NVIDIA's driver counts a byte for a kernel that has none.
  if (signature.localMemory == 1) signature.localMemory = 0;
  return signature;
}

}  // namespace clferry::user
