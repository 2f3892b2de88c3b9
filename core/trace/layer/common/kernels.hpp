#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/trace/layer/common/handles.hpp"
#include "core/trace/layer/common/queries.hpp"

// Following kernels and their arguments. Each wrapper keeps its own, since it also sees the
// kernels of the wrappers above it.
namespace clferry::layer {

/// Calls `Hook()(program, kernel)` for each kernel that is made from a program.
template <class Hook>
void onNewKernels(Table& table, Hook) {
  wrap<&Table::clCreateKernel>(table,
                               [](auto next, cl_program program, const char* name, cl_int* error) {
                                 cl_kernel made = next(program, name, error);
                                 if (made != nullptr) Hook()(program, made);
                                 return made;
                               });
  wrap<&Table::clCreateKernelsInProgram>(
      table, [](auto next, cl_program program, cl_uint room, cl_kernel* made, cl_uint* count) {
        cl_uint own = 0;
        if (count == nullptr) count = &own;
        const cl_int error = next(program, room, made, count);
        for (cl_kernel each : listAt(made, error == CL_SUCCESS ? *count : 0)) Hook()(program, each);
        return error;
      });
}

/// Keeps `EntryOf()(program, kernel)` in `shared<Entries>()` for each kernel for which it is not
/// null. A clone gets a copy.
template <class Entries, class EntryOf>
void followKernels(Table& table, EntryOf) {
  onNewKernels(table, [](cl_program program, cl_kernel made) {
    if (auto entry = EntryOf()(program, made)) shared<Entries>().add(made, std::move(entry));
  });
  wrap<&Table::clCloneKernel>(table, [](auto next, cl_kernel original, cl_int* error) {
    cl_kernel made = next(original, error);
    if (auto entry = shared<Entries>().find(original); entry && made != nullptr)
      shared<Entries>().add(made, std::move(entry));
    return made;
  });
  followReferences<Entries, &Table::clRetainKernel, &Table::clReleaseKernel>(table);
}

/// As clSetKernelArg was given it.
struct KernelArgument {
  std::size_t size = 0;  ///< 0 if it is not set, or is shared virtual memory.
  std::string bytes{};   ///< Empty for local memory, or for no buffer.

  [[nodiscard]] const void* value() const { return bytes.empty() ? nullptr : bytes.data(); }
  /// The object that it names, if it names one.
  template <class Handle>
  [[nodiscard]] Handle as() const {
    Handle handle = nullptr;
    if (bytes.size() == sizeof(void*))
      std::memcpy(static_cast<void*>(&handle), bytes.data(), bytes.size());
    return handle;
  }
};

/// Those that are set while `Owner::followsArguments()`. A kernel's may outlast it, until the
/// driver gives its handle to another.
template <class Owner>
class KernelArguments {
 public:
  using List = std::vector<KernelArgument>;

  static void follow(Table& table) {
    shared<Lists>().query = table.clGetKernelInfo;
    onNewKernels(table, [](cl_program, cl_kernel made) { forget(made); });
    wrap<&Table::clCloneKernel>(table, [](auto next, cl_kernel original, cl_int* error) {
      cl_kernel made = next(original, error);
      List list = of(original);
      const Lock lock;
      if (made != nullptr) shared<Lists>().all.insert_or_assign(made, std::move(list));
      return made;
    });
    wrap<&Table::clReleaseKernel>(table, [](auto next, cl_kernel kernel) {
      if (Owner::followsArguments() &&
          infoOf<cl_uint>(shared<Lists>().query, kernel, CL_KERNEL_REFERENCE_COUNT) == 1)
        forget(kernel);
      return next(kernel);
    });
    wrap<&Table::clSetKernelArg>(
        table, [](auto next, cl_kernel kernel, cl_uint index, std::size_t size, const void* value) {
          const cl_int error = next(kernel, index, size, value);
          if (error == CL_SUCCESS && Owner::followsArguments()) {
            const auto bytes = listAt(static_cast<const char*>(value), size);
            set(kernel, index, {size, {bytes.begin(), bytes.end()}});
          }
          return error;
        });
    wrap<&Table::clSetKernelArgSVMPointer>(
        table, [](auto next, cl_kernel kernel, cl_uint index, const void* value) {
          const cl_int error = next(kernel, index, value);
          if (error == CL_SUCCESS && Owner::followsArguments()) set(kernel, index, {});
          return error;
        });
  }

  static std::span<const KernelArgument> of(const Lock&, cl_kernel kernel) {
    const auto found = shared<Lists>().all.find(kernel);
    return found == shared<Lists>().all.end() ? std::span<const KernelArgument>() : found->second;
  }
  static List of(cl_kernel kernel) {
    const Lock lock;
    const auto list = of(lock, kernel);
    return {list.begin(), list.end()};
  }

 private:
  struct Lists {
    std::unordered_map<cl_kernel, List> all;
    decltype(Table::clGetKernelInfo) query = nullptr;
  };

  static void forget(cl_kernel kernel) {
    if (!Owner::followsArguments()) return;
    const Lock lock;
    shared<Lists>().all.erase(kernel);
  }

  static void set(cl_kernel kernel, cl_uint index, KernelArgument argument) {
    const Lock lock;
    List& list = shared<Lists>().all.try_emplace(kernel).first->second;
    list.resize(std::max<std::size_t>(list.size(), index + 1));
    list.at(index) = std::move(argument);
  }
};

/// The arguments of clEnqueueNDRangeKernel.
struct KernelLaunch {
  cl_command_queue queue = nullptr;
  cl_kernel kernel = nullptr;
  // An offset or a group that the program does not give is empty.
  std::span<const std::size_t> offset;
  std::span<const std::size_t> range;
  std::span<const std::size_t> group;
  std::span<const cl_event> waitList;
};

/// Calls `Hook()(launch, event, plain)` for each launch over a range, where `plain` passes it on. A
/// call whose lists cannot be read goes straight to the driver, which refuses it.
template <class Hook>
void wrapLaunches(Table& table, Hook) {
  wrap<&Table::clEnqueueNDRangeKernel>(
      table, [](auto next, cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                const std::size_t* offset, const std::size_t* range, const std::size_t* group,
                cl_uint waits, const cl_event* waitList, cl_event* event) {
        const auto plain = [&] {
          return next(queue, kernel, dimensions, offset, range, group, waits, waitList, event);
        };
        if (range == nullptr || dimensions > 3 || (waits == 0) != (waitList == nullptr))
          return plain();
        return Hook()({queue, kernel, listAt(offset, dimensions), listAt(range, dimensions),
                       listAt(group, dimensions), listAt(waitList, waits)},
                      event, std::cref(plain));
      });
}

}  // namespace clferry::layer
