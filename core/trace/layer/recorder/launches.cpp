// Kernels' arguments, and launches.

#include <unordered_map>

#include "core/trace/layer/recorder/hooks.hpp"
#include "core/trace/layer/recorder/kernels.hpp"

namespace clferry::layer::recorder {
namespace {

using format::Argument;

constexpr std::size_t mostArgumentListsKept = 8192;

/// Most drivers keep no qualifiers unless the program asks, and then only the object's flags tell.
bool onlyReads(cl_kernel kernel, cl_uint index) {
  const auto qualifier = [&](cl_kernel_arg_info which) {
    return infoOf<cl_ulong>(driver().clGetKernelArgInfo, kernel, index, which);
  };
  return (qualifier(CL_KERNEL_ARG_TYPE_QUALIFIER) & CL_KERNEL_ARG_TYPE_CONST) != 0 ||
         qualifier(CL_KERNEL_ARG_ACCESS_QUALIFIER) == CL_KERNEL_ARG_ACCESS_READ_ONLY;
}

Argument hashed(Argument::Is is, std::uint64_t hash) {
  return {is, static_cast<std::uint32_t>(keyed(hash) >> 32U)};
}

Argument argumentOf(cl_kernel kernel, cl_uint index, std::size_t size, const void* value) {
  if (value == nullptr) return {Argument::Is::localMemory, static_cast<std::uint32_t>(size)};
  if (size == sizeof(cl_mem)) {
    cl_mem handle = nullptr;
    std::memcpy(static_cast<void*>(&handle), value, size);
    if (const Memory memory = shared<Memories>().find(handle); memory.id != 0) {
      const bool kept = (memory.info.flags & CL_MEM_READ_ONLY) != 0 ||
                        (writer().detail() == format::Detail::contents && onlyReads(kernel, index));
      return {kept ? Argument::Is::readOnlyObject : Argument::Is::object, memory.id};
    }
  }
  return hashed(Argument::Is::value, hashWith(0, {static_cast<const std::byte*>(value), size}));
}

void setArgument(cl_kernel handle, cl_uint index, Argument argument) {
  const Lock lock;
  Kernel* kernel = shared<Kernels>().find(lock, handle);
  if (kernel == nullptr || index >= kernel->arguments.size()) return;
  const Argument old = std::exchange(kernel->arguments[index], argument);
  if (old.is != argument.is || old.value != argument.value) kernel->recordedArguments = 0;
}

/// Lists that are alike share a record.
Id recordArguments(const Lock& lock, Kernel& kernel) {
  if (kernel.recordedArguments != 0) return kernel.recordedArguments;
  auto& known = shared<std::unordered_map<std::uint64_t, Id>, Kernel>();
  if (known.size() > mostArgumentListsKept) known.clear();
  const auto list = std::as_bytes(std::span(kernel.arguments));
  Id& id = known[hashWith(0, list)];
  if (id == 0 && list.size() <= TraceWriter::longestList) {
    id = writer().newId();
    const auto count = static_cast<std::uint32_t>(kernel.arguments.size());
    writer().add(lock, format::Arguments{.id = id, .count = count}, list);
  }
  return kernel.recordedArguments = id;
}

void noteLaunch(Call& call, cl_kernel handle, std::span<const std::size_t> offset,
                std::span<const std::size_t> range, std::span<const std::size_t> group) {
  format::Launch& launch = call.launch();
  const auto narrow = [](std::size_t side) {
    return static_cast<std::uint32_t>(std::min<std::size_t>(side, UINT32_MAX));
  };
  std::ranges::transform(range, launch.range.begin(), narrow);
  std::ranges::transform(group, launch.group.begin(), narrow);
  const Lock lock;
  Kernel* kernel = shared<Kernels>().find(lock, handle);
  if (kernel == nullptr) return;
  const Id arguments = recordArguments(lock, *kernel);
  launch.kernel = kernel->id;
  launch.arguments = kernel->reachesFurther ? 0 : arguments;
  std::uint64_t key = mixed(kernel->id, std::uint64_t{arguments} << 32U);
  for (const auto sides : {offset, range, group}) {
    key = mixed(key, sides.size());
    for (const std::size_t side : sides) key = mixed(key, side);
  }
  call.setSeries(lock, key);
}

}  // namespace

void recordLaunches(Table& table) {
  record<&Table::clSetKernelArg>(
      table, [](auto& call, cl_kernel kernel, cl_uint index, std::size_t size, const void* value) {
        const cl_int error = call.forward();
        if (error == CL_SUCCESS) setArgument(kernel, index, argumentOf(kernel, index, size, value));
        return error;
      });
  record<&Table::clSetKernelArgSVMPointer>(
      table, [](auto& call, cl_kernel kernel, cl_uint index, const void* value) {
        const cl_int error = call.forward();
        if (error == CL_SUCCESS)
          setArgument(kernel, index, hashed(Argument::Is::pointer, addressOf(value)));
        return error;
      });
  record<&Table::clSetKernelExecInfo>(table, [](auto& call, cl_kernel handle, auto...) {
    const cl_int error = call.forward();
    const Lock lock;
    if (Kernel* kernel = shared<Kernels>().find(lock, handle)) kernel->reachesFurther = true;
    return error;
  });

  record<&Table::clEnqueueNDRangeKernel>(
      table, [](auto& call, auto, cl_kernel kernel, cl_uint dimensions, const std::size_t* offset,
                const std::size_t* range, const std::size_t* group, auto...) {
        const cl_uint count = dimensions <= 3 ? dimensions : 0;
        noteLaunch(call, kernel, listAt(offset, count), listAt(range, count), listAt(group, count));
        return call.forward();
      });
  record<&Table::clEnqueueTask>(table, [](auto& call, auto, cl_kernel kernel, auto...) {
    constexpr std::array<std::size_t, 1> one{1};
    noteLaunch(call, kernel, {}, one, one);
    return call.forward();
  });
}

}  // namespace clferry::layer::recorder
