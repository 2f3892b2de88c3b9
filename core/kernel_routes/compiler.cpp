#include "core/kernel_routes/compiler.hpp"

#include <fmt/format.h>

#include "core/base/errors.hpp"
#include "core/engine/opencl/build_failure.hpp"
#include "core/system/muted_errors.hpp"

namespace clferry::user {
namespace {

/// The log is empty unless the build failed.
std::pair<cl::Program, std::string> compile(const Device& device, const std::string& source,
                                            const std::string& options) {
  // A compiler also prints how many errors it has found.
  const MutedErrors muted;
  const cl::Program program(device.context(), source);
  const cl_int status =
      clBuildProgram(program(), 1, &device.handle()(), (options + " -cl-kernel-arg-info").c_str(),
                     nullptr, nullptr);
  if (status == CL_SUCCESS) return {program, {}};
  if (status == CL_INVALID_BUILD_OPTIONS)
    return {program, fmt::format("the driver refuses the options '{}'", options)};
  if (status != CL_BUILD_PROGRAM_FAILURE && status != CL_INVALID_BINARY)
    check(status, "clBuildProgram");
  const auto log = program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device.handle());
  return {program, diagnosticsIn(log).empty() ? whyNotBuilt(device.info(), log)
                                              : withMarkedLines(log, source)};
}

Parameter parameterOf(const cl::Kernel& kernel, cl_uint index) {
  Parameter parameter{kernel.getArgInfo<CL_KERNEL_ARG_NAME>(index)};
  std::string& type = parameter.typeName = kernel.getArgInfo<CL_KERNEL_ARG_TYPE_NAME>(index);
  const auto space = kernel.getArgInfo<CL_KERNEL_ARG_ADDRESS_QUALIFIER>(index);
  if (type.ends_with('*')) {
    type.erase(type.find_last_not_of("* ") + 1);
    parameter.kind =
        space == CL_KERNEL_ARG_ADDRESS_LOCAL ? ArgumentKind::local : ArgumentKind::buffer;
    parameter.constant = space == CL_KERNEL_ARG_ADDRESS_CONSTANT;
    parameter.readOnly =
        parameter.constant ||
        (kernel.getArgInfo<CL_KERNEL_ARG_TYPE_QUALIFIER>(index) & CL_KERNEL_ARG_TYPE_CONST) != 0;
  } else if (type.ends_with("image2d_t") || type.ends_with("image3d_t")) {
    parameter.kind = ArgumentKind::image;
    parameter.readOnly =
        kernel.getArgInfo<CL_KERNEL_ARG_ACCESS_QUALIFIER>(index) == CL_KERNEL_ARG_ACCESS_READ_ONLY;
  } else if (type == "sampler_t") {
    parameter.kind = ArgumentKind::sampler;
  }
  parameter.type = elementNamed(type);
  return parameter;
}

/// A driver gives a typedef's own name. So a kernel is added that shows how the type holds 1 and
/// −2 / 4, which differs for every scalar.
std::optional<Element> resolve(const std::string& typeName, const Device& device,
                               const std::string& source, const std::string& options) {
  const std::string probe = fmt::format(R"(
kernel void clferry_type(global uint* sizes, global {0}* values) {{
  sizes[0] = sizeof({0});
  sizes[1] = vec_step({0});
  values[0] = ({0})(1);
  values[1] = ({0})(-2) / ({0})(4);
}})",
                                        typeName);
  const auto [program, failure] = compile(device, source + probe, options);
  if (!failure.empty()) return std::nullopt;
  std::array<cl_uint, 2> sizes{};
  std::array<std::byte, 256> values{};
  const cl::Buffer sizesThere(device.context(), CL_MEM_WRITE_ONLY, sizeof sizes);
  const cl::Buffer valuesThere(device.context(), CL_MEM_WRITE_ONLY, sizeof values);
  cl::Kernel kernel(program, "clferry_type");
  kernel.setArg(0, sizesThere);
  kernel.setArg(1, valuesThere);
  device.queue().enqueueNDRangeKernel(kernel, cl::NullRange, 1);
  device.queue().enqueueReadBuffer(sizesThere, CL_TRUE, 0, sizeof sizes, sizes.data());
  device.queue().enqueueReadBuffer(valuesThere, CL_TRUE, 0, sizeof values, values.data());
  for (const Scalar scalar : allOf<Scalar>()) {
    const Element element{scalar, sizes[1]};
    if (element.bytes() != sizes[0] || readScalar(scalar, values, 0) != 1) continue;
    const bool isUnsigned = name(scalar).starts_with('u');
    if (isUnsigned == (readScalar(scalar, values, element.lanes) > 0)) return element;
  }
  return std::nullopt;
}

std::vector<Signature> signaturesIn(cl::Program program, const Device& device,
                                    const std::string& source, const std::string& options) {
  std::vector<cl::Kernel> kernels;
  if (program.getInfo<CL_PROGRAM_NUM_KERNELS>() > 0) program.createKernels(&kernels);
  std::map<std::string, std::optional<Element>> typedefs;
  std::vector<Signature> signatures;
  for (const cl::Kernel& kernel : kernels) {
    for (Parameter& each : signatures.emplace_back(signatureOf(kernel, device)).parameters) {
      if (each.type || (each.kind != ArgumentKind::value && each.kind != ArgumentKind::buffer))
        continue;
      if (!typedefs.contains(each.typeName))
        typedefs[each.typeName] = resolve(each.typeName, device, source, options);
      each.type = typedefs[each.typeName];
    }
  }
  return signatures;
}

}  // namespace

const cl::Program& Compiler::program(const Device& device, const std::string& options) {
  if (std::exchange(context_, device.context())() != device.context()()) builds_.clear();
  if (!builds_.contains(options)) {
    auto [made, failure] = compile(device, source_, options);
    builds_[options] = {made, failure};
  }
  const Built& built = builds_[options];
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

void tryBuilds(const BuildOrder& order, const std::function<void(const BuildReport&)>& tell) {
  const Device device(order.device);
  for (const std::string& options : order.options) {
    const auto [program, failure] = compile(device, order.source, options);
    if (!failure.empty()) {
      tell({false, failure});
      continue;
    }
    return tell(
        {true,
         withMarkedLines(program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device.handle()), order.source),
         signaturesIn(program, device, order.source, options)});
  }
}

}  // namespace clferry::user
