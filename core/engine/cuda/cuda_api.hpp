#pragma once

#include <array>
#include <cstdint>

#include "core/base/system/shared_library.hpp"
#include "core/engine/opencl/device_query.hpp"

// The part of CUDA's driver interface that clferry calls. It is declared here and loaded at run
// time, so neither the build nor the user needs the toolkit.
namespace clferry::cuda {

/// A context, module, function, event, array or stream.
using Handle = void*;
using DevicePointer = std::uint64_t;
using TextureObject = std::uint64_t;

enum class MemoryType : std::uint32_t { host = 1, array = 3 };  // NOLINT(*-enum-size)

/// CUDA_MEMCPY2D
struct Copy2d {
  struct End {
    std::size_t x = 0;
    std::size_t y = 0;
    MemoryType type = MemoryType::host;
    const void* host = nullptr;
    DevicePointer device = 0;
    Handle array = nullptr;
    std::size_t pitch = 0;
  };
  End from;
  End to;
  std::size_t rowBytes = 0;
  std::size_t rows = 0;
};

/// CUDA_ARRAY_DESCRIPTOR
struct ArrayDescription {
  std::size_t width = 0;
  std::size_t height = 0;
  std::uint32_t format = 0;
  std::uint32_t channels = 0;
};

/// CUDA_RESOURCE_DESC, of an array.
struct ResourceDescription {
  std::uint32_t type = 0;
  Handle array = nullptr;
  std::array<std::uint32_t, 32> unused{};
};

/// CUDA_TEXTURE_DESC, for linear filtering with the edges clamped.
struct TextureDescription {
  std::array<std::uint32_t, 3> addressModes{1, 1, 1};
  std::uint32_t filterMode = 1;
  std::array<std::uint32_t, 22> unused{};
};

/// Throws std::runtime_error with the call and the name of its code.
[[noreturn]] void fail(const char* call, int status);

template <class... Parameters>
class Function {
 public:
  Function(const SharedLibrary& library, const char* name)
      : name_(name), address_(library.find<int (*)(Parameters...)>(name)) {}

  void operator()(Parameters... arguments) const {
    if (const int status = unchecked(arguments...); status != 0) fail(name_, status);
  }
  /// For a destructor, which has nobody to tell of a failure.
  int unchecked(Parameters... arguments) const {  // NOLINT(modernize-use-nodiscard)
    constexpr int notFound = 500;
    return address_ == nullptr ? notFound : address_(arguments...);
  }

 private:
  const char* name_;
  int (*address_)(Parameters...);
};

struct Api {
  using Count = std::uint32_t;

  SharedLibrary library{"libcuda.so.1"};
  Function<int, const char**> errorName{library, "cuGetErrorName"};
  Function<Count> init{library, "cuInit"};
  Function<int*> deviceCount{library, "cuDeviceGetCount"};
  Function<int*, int> device{library, "cuDeviceGet"};
  Function<Uuid*, int> deviceUuid{library, "cuDeviceGetUuid_v2"};
  Function<int*, int, int> deviceAttribute{library, "cuDeviceGetAttribute"};
  Function<Handle*, int> retainContext{library, "cuDevicePrimaryCtxRetain"};
  Function<Handle> setContext{library, "cuCtxSetCurrent"};
  Function<> finish{library, "cuCtxSynchronize"};

  Function<DevicePointer*, std::size_t> allocate{library, "cuMemAlloc_v2"};
  Function<DevicePointer> free{library, "cuMemFree_v2"};
  Function<void**, std::size_t> allocatePinned{library, "cuMemAllocHost_v2"};
  Function<void*> freePinned{library, "cuMemFreeHost"};
  Function<DevicePointer, const void*, std::size_t, Handle> write{library, "cuMemcpyHtoDAsync_v2"};
  Function<void*, DevicePointer, std::size_t, Handle> read{library, "cuMemcpyDtoHAsync_v2"};
  Function<DevicePointer, DevicePointer, std::size_t> copy{library, "cuMemcpyDtoD_v2"};
  Function<const Copy2d*> copy2d{library, "cuMemcpy2D_v2"};

  Function<Handle*, const ArrayDescription*> createArray{library, "cuArrayCreate_v2"};
  Function<Handle> destroyArray{library, "cuArrayDestroy"};
  Function<TextureObject*, const ResourceDescription*, const TextureDescription*, const void*>
      createTexture{library, "cuTexObjectCreate"};
  Function<TextureObject> destroyTexture{library, "cuTexObjectDestroy"};

  Function<Handle*, const void*> loadModule{library, "cuModuleLoadData"};
  Function<Handle> unloadModule{library, "cuModuleUnload"};
  Function<Handle*, Handle, const char*> findFunction{library, "cuModuleGetFunction"};
  Function<Handle, Count, Count, Count, Count, Count, Count, Count, Handle, void**, void**> launch{
      library, "cuLaunchKernel"};

  Function<Handle*, Count> createEvent{library, "cuEventCreate"};
  Function<Handle> destroyEvent{library, "cuEventDestroy_v2"};
  Function<Handle, Handle> recordEvent{library, "cuEventRecord"};
  Function<Handle> awaitEvent{library, "cuEventSynchronize"};
  Function<float*, Handle, Handle> elapsedMillis{library, "cuEventElapsedTime"};
};

const Api& api();

/// What `create(&handle, arguments...)` makes, which `destroy` releases with the last copy.
template <class Create, class... Arguments>
std::shared_ptr<void> owned(const Create& create, const Function<Handle>& destroy,
                            Arguments... arguments) {
  Handle made = nullptr;
  create(&made, arguments...);
  return {made, [&destroy](Handle handle) { destroy.unchecked(handle); }};
}

/// Whether CUDA's driver is there, and has a card with this device's UUID.
bool hasCard(const cl::Device& device);

/// Makes that card the calling thread's, and gives its number. Throws Unsupported if there is none.
int useCard(const cl::Device& device);

}  // namespace clferry::cuda
