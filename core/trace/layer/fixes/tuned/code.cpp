#include "core/trace/layer/fixes/tuned/code.hpp"

#include "core/trace/layer/common/hashes.hpp"

namespace clferry::layer::tuned {
namespace {

using Programs = Handles<cl_program, std::shared_ptr<Code>>;
using Kernels = Handles<cl_kernel, Kernel>;

std::vector<std::string>& followedNames() { return shared<std::vector<std::string>, Code>(); }

/// Kernels of an earlier build keep its code.
void noteBuild(cl_program program, const char* options) {
  const auto before = shared<Programs>().find(program);
  if (!before) return;
  auto code = std::make_shared<Code>("", before->binary, options == nullptr ? "" : options);
  if (code->binary.empty()) {
    code->source = textOf(driver().clGetProgramInfo, program, CL_PROGRAM_SOURCE);
    code->hash = hashOfBuild(code->source, code->options);
  } else {
    code->hash = hashWith(hashWith(0, code->binary), code->options);
  }
  const Lock lock;
  if (auto* known = shared<Programs>().find(lock, program)) std::swap(*known, code);
}

Owned<cl_program> rewrittenFor(const tuning::Change& change, cl_kernel handle, Code& code) {
  if (const Lock lock; code.rewritten.contains(&change)) return code.rewritten.at(&change);
  Owned<cl_program> program;
  // Its headers may have changed since the program built it.
  if (hashOfBuild(code.source, code.options) == code.hash) {
    const std::string source = change.around(code.source);
    const char* text = source.c_str();
    auto* context = infoOf<cl_context>(driver().clGetKernelInfo, handle, CL_KERNEL_CONTEXT);
    program = own(driver().clCreateProgramWithSource(context, 1, &text, nullptr, nullptr),
                  driver().clReleaseProgram);
    if (driver().clBuildProgram(program.get(), 0, nullptr, code.options.c_str(), nullptr,
                                nullptr) != CL_SUCCESS)
      program = nullptr;
  }
  const Lock lock;
  return code.rewritten.try_emplace(&change, program).first->second;
}

}  // namespace

void followCode(Table& table, std::vector<std::string> names) {
  followedNames() = std::move(names);
  wrap<&Table::clCreateProgramWithSource>(table, [](auto next, auto... arguments) {
    cl_program made = next(arguments...);
    if (made != nullptr) shared<Programs>().add(made, std::make_shared<Code>());
    return made;
  });
  wrap<&Table::clCreateProgramWithBinary>(
      table, [](auto next, cl_context context, cl_uint count, const cl_device_id* devices,
                const std::size_t* sizes, const unsigned char** binaries, auto... rest) {
        cl_program made = next(context, count, devices, sizes, binaries, rest...);
        if (made != nullptr && count == 1) {
          shared<Programs>().add(
              made, std::make_shared<Code>("", std::string(*binaries, *binaries + *sizes)));
        }
        return made;
      });
  followReferences<Programs, &Table::clRetainProgram, &Table::clReleaseProgram>(table);
  wrap<&Table::clBuildProgram>(table, [](auto next, cl_program program, cl_uint count, auto devices,
                                         const char* options, auto... rest) {
    const cl_int error = next(program, count, devices, options, rest...);
    if (error == CL_SUCCESS) noteBuild(program, options);
    return error;
  });
  followKernels<Kernels>(table, [](cl_program program, cl_kernel made) {
    std::string name = textOf(driver().clGetKernelInfo, made, CL_KERNEL_FUNCTION_NAME);
    const auto code = shared<Programs>().find(program);
    const bool followed = code && code->hash != 0 && std::ranges::count(followedNames(), name) > 0;
    return followed ? Kernel{std::move(name), code} : Kernel();
  });
  Arguments::follow(table);
}

Kernel kernelOf(cl_kernel handle) { return shared<Kernels>().find(handle); }

tuning::Subject subjectOf(const KernelLaunch& launch, const Kernel& kernel) {
  auto* device =
      infoOf<cl_device_id>(driver().clGetCommandQueueInfo, launch.queue, CL_QUEUE_DEVICE);
  const auto sizes = [](std::span<const std::size_t> given) {
    return tuning::Sizes(given.begin(), given.end());
  };
  const bool shifted = std::ranges::any_of(launch.offset, [](std::size_t by) { return by != 0; });
  return {kernel.name,
          kernel.code->hash,
          textOf(driver().clGetDeviceInfo, device, CL_DEVICE_NAME),
          textOf(driver().clGetDeviceInfo, device, CL_DRIVER_VERSION),
          shifted ? sizes(launch.offset) : tuning::Sizes(),
          {sizes(launch.range), sizes(launch.group)}};
}

Owned<cl_kernel> twinFor(const tuning::Change& change, cl_kernel handle, const Kernel& kernel,
                         std::span<const KernelArgument> arguments) {
  const auto rewritten = change.rewrites() ? rewrittenFor(change, handle, *kernel.code) : nullptr;
  auto* program = change.rewrites()
                      ? rewritten.get()
                      : infoOf<cl_program>(driver().clGetKernelInfo, handle, CL_KERNEL_PROGRAM);
  if (program == nullptr) return nullptr;
  const char* name = change.after.empty() ? kernel.name.c_str() : tuning::wrapperKernel;
  auto twin = own(driver().clCreateKernel(program, name, nullptr), driver().clReleaseKernel);
  for (cl_uint index = 0; twin && index < arguments.size(); ++index) {
    const KernelArgument& given = arguments[index];
    if (driver().clSetKernelArg(twin.get(), index, given.size, given.value()) != CL_SUCCESS)
      return nullptr;
  }
  return twin;
}

cl_int enqueue(const KernelLaunch& launch, cl_kernel kernel, const tuning::Shape& shape,
               cl_event* event) {
  const auto orNull = [](const auto& list) { return list.empty() ? nullptr : list.data(); };
  return driver().clEnqueueNDRangeKernel(
      launch.queue, kernel, static_cast<cl_uint>(shape.range.size()), orNull(launch.offset),
      shape.range.data(), orNull(shape.group), static_cast<cl_uint>(launch.waitList.size()),
      orNull(launch.waitList), event);
}

}  // namespace clferry::layer::tuned
