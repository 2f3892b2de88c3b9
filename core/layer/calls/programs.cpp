// Programs, their kernels, and launches.

#include <string_view>

#include "core/layer/calls/hooks.hpp"
#include "core/layer/capture/capture.hpp"

namespace clferry::layer {
namespace {

std::uint64_t hashWith(std::uint64_t before, std::string_view more) {
  return before * 31 + std::hash<std::string_view>()(more);
}

std::string_view charactersAt(const void* start, std::size_t size) {
  return {static_cast<const char*>(start), size};
}

/// The driver checks the program's text before `hashOfText` reads it.
cl_program makeProgram(auto& call, cl_context context, auto hashOfText) {
  cl_program made = call.forward();
  call.record().device = deviceIn(context);
  if (made != nullptr) {
    objects().programs.add(made,
                           std::make_shared<Program>(Program{deviceIn(context), hashOfText()}));
  }
  return made;
}

constexpr auto build = [](auto& call, cl_program handle, cl_uint deviceCount,
                          const cl_device_id* devices, const char* options, auto...) {
  const cl_int error = call.forward();
  if (const auto program = objects().programs.find(handle)) {
    const bool chosen = error == CL_SUCCESS && deviceCount > 0;
    call.record().device = chosen ? deviceOf(*devices).id : program->device;
    call.record().hash = hashWith(program->hash, options == nullptr ? "" : options);
  }
  return error;
};

constexpr auto newKernel = [](auto& call, auto...) {
  cl_kernel made = call.forward();
  if (made != nullptr) addKernel(made);
  return made;
};

constexpr auto newKernels = [](auto& call, cl_program program, cl_uint, cl_kernel* made, auto) {
  const cl_int error = call.forward();
  if (error != CL_SUCCESS || made == nullptr) return error;
  cl_uint count = 0;
  driver().clCreateKernelsInProgram(program, 0, nullptr, &count);
  std::ranges::for_each(std::span(made, count), addKernel);
  return error;
};

/// Where the driver keeps no qualifiers, only the object's flags can say no.
bool mayWrite(cl_kernel kernel, cl_uint index, const Memory& memory) {
  const auto qualifier = [&](cl_kernel_arg_info which) {
    return infoOf<cl_ulong>(driver().clGetKernelArgInfo, kernel, index, which);
  };
  return (memory.flags & CL_MEM_READ_ONLY) == 0 &&
         (qualifier(CL_KERNEL_ARG_TYPE_QUALIFIER) & CL_KERNEL_ARG_TYPE_CONST) == 0 &&
         qualifier(CL_KERNEL_ARG_ACCESS_QUALIFIER) != CL_KERNEL_ARG_ACCESS_READ_ONLY;
}

cl_int setArgument(cl_kernel handle, cl_uint index, std::size_t size, const void* value) {
  const cl_int error = driver().clSetKernelArg(handle, index, size, value);
  const auto kernel = objects().kernels.find(handle);
  if (error != CL_SUCCESS || !kernel) return error;
  cl_mem object = nullptr;
  if (value != nullptr && size == sizeof(cl_mem))
    std::memcpy(static_cast<void*>(&object), value, size);
  const auto memory = objects().memories.find(object);
  const bool result = memory && mayWrite(handle, index, *memory);
  const Lock lock;
  kernel->results[index] = result ? memory : nullptr;
  if (capturing()) {
    const std::span bytes(static_cast<const std::byte*>(value), value == nullptr ? 0 : size);
    kernel->arguments[index] = {size, {bytes.begin(), bytes.end()}};
  }
  return error;
}

void noteKernel(const Call& call, cl_kernel handle) {
  const auto kernel = objects().kernels.find(handle);
  if (!kernel) return;
  call.record().subject = kernel->name;
  if (!writer().recordsContents()) return;
  const Lock lock;
  for (const auto& [index, memory] : kernel->results) {
    if (memory) ++memory->changes;
  }
}

constexpr auto launchKernel = [](auto& call, cl_command_queue queue, cl_kernel kernel,
                                 cl_uint dimensions, const std::size_t* offset,
                                 const std::size_t* range, const std::size_t* group, cl_uint waits,
                                 const cl_event* waitList, auto) {
  noteKernel(call, kernel);
  format::Call& record = call.record();
  for (cl_uint i = 0; i < dimensions && dimensions <= 3 && range != nullptr; ++i) {
    record.range.at(i) = static_cast<std::uint32_t>(std::min<std::size_t>(range[i], UINT32_MAX));
    if (group != nullptr) record.group.at(i) = static_cast<std::uint16_t>(group[i]);
  }
  if (!capturing() || range == nullptr || dimensions > 3) return call.forward();
  const auto given = [](const auto* first, cl_uint count) {
    return std::span(first, first == nullptr ? 0 : count);
  };
  return captureAround({queue, kernel, given(offset, dimensions), given(range, dimensions),
                        given(group, dimensions), given(waitList, waits)},
                       [&] { return call.forward(); });
};

}  // namespace

void hookPrograms(cl_icd_dispatch& table) {
  CLFERRY_RECORD(clCreateProgramWithSource, [](auto& call, cl_context context, cl_uint count,
                                               const char** texts, const std::size_t* sizes, auto) {
    return makeProgram(call, context, [&] {
      std::uint64_t hash = 0;
      for (cl_uint i = 0; i < count; ++i) {
        hash = hashWith(
            hash, sizes == nullptr || sizes[i] == 0 ? texts[i] : charactersAt(texts[i], sizes[i]));
      }
      return hash;
    });
  });
  CLFERRY_RECORD(clCreateProgramWithBinary, [](auto& call, cl_context context, cl_uint, auto,
                                               const std::size_t* sizes,
                                               const unsigned char** binaries, auto...) {
    return makeProgram(call, context, [&] { return hashWith(0, charactersAt(*binaries, *sizes)); });
  });
  CLFERRY_RECORD(clCreateProgramWithIL, [](auto& call, cl_context context, const void* code,
                                           std::size_t size, auto) {
    return makeProgram(call, context, [&] { return hashWith(0, charactersAt(code, size)); });
  });
  CLFERRY_RECORD(clBuildProgram, build);
  CLFERRY_RECORD(clCompileProgram, build);
  CLFERRY_RECORD(clLinkProgram, timesOnly);
  // Some drivers compile only when they are asked for the binaries.
  CLFERRY_RECORD(clGetProgramInfo, timesOnly);
  CLFERRY_RECORD(clReleaseProgram, timesOnly);
  CLFERRY_RECORD(clReleaseKernel, timesOnly);

  CLFERRY_RECORD(clCreateKernel, newKernel);
  CLFERRY_RECORD(clCreateKernelsInProgram, newKernels);
  CLFERRY_RECORD(clCloneKernel, [](auto& call, cl_kernel original, auto) {
    cl_kernel made = call.forward();
    const auto known = objects().kernels.find(original);
    if (made != nullptr && known) objects().kernels.add(made, std::make_shared<Kernel>(*known));
    return made;
  });
  if (writer().recordsContents() || capturing()) table.clSetKernelArg = setArgument;

  CLFERRY_RECORD(clEnqueueNDRangeKernel, launchKernel);
  CLFERRY_RECORD(clEnqueueTask, [](auto& call, cl_command_queue, cl_kernel kernel, auto...) {
    noteKernel(call, kernel);
    call.record().range[0] = call.record().group[0] = 1;
    return call.forward();
  });
  CLFERRY_RECORD(clEnqueueNativeKernel, timesOnly);
}

}  // namespace clferry::layer
