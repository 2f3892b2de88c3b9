// CUDA's driver and NVRTC, played by the host, so that CUDA's routes can run without a card. It is
// preloaded, and gives the OpenCL device its own card's UUID. As on a card, a copy that was only
// started happens when something waits for it. Its kernels do nothing.

#include <array>
#include <chrono>
#include <cstring>
#include <map>
#include <utility>
#include <vector>

#include "tests/support/faults/intercept.hpp"

namespace {

using Clock = std::chrono::steady_clock;
using Status = int;
using Uuid = std::array<unsigned char, 16>;

constexpr cl_device_info uuidQuery = 0x106A;  // CL_DEVICE_UUID_KHR
constexpr Uuid uuid{1, 9, 7, 4};

std::vector<std::function<void()>>& started() {
  static std::vector<std::function<void()>> commands;
  return commands;
}

Status start(std::function<void()> command) {
  started().push_back(std::move(command));
  return 0;
}

Status finish() {
  for (const auto& command : std::exchange(started(), {})) command();
  return 0;
}

template <class T>
Status give(T* place, T value) {
  *place = value;
  return 0;
}

std::map<void*, std::vector<std::byte>>& allocations() {
  static std::map<void*, std::vector<std::byte>> all;
  return all;
}

Status allocate(void** place, std::size_t size) {
  std::vector<std::byte> bytes(size);
  *place = bytes.data();
  allocations().emplace(*place, std::move(bytes));
  return 0;
}

Status release(void* memory) { return allocations().erase(memory) == 1 ? 0 : 1; }

Status startCopy(void* to, const void* from, std::size_t size) {
  return start([=] { std::memcpy(to, from, size); });
}

cl_int answer(const void* value, std::size_t size, void* place, std::size_t* sizePlace) {
  if (place != nullptr) std::memcpy(place, value, size);
  if (sizePlace != nullptr) *sizePlace = size;
  return CL_SUCCESS;
}

}  // namespace

// Arguments that are not needed are left off the ends of these.
// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
extern "C" {

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, std::size_t size, void* place,
                       std::size_t* sizePlace) {
  const std::string extensions = "cl_khr_device_uuid";
  if (name == uuidQuery) return answer(uuid.data(), uuid.size(), place, sizePlace);
  if (name == CL_DEVICE_EXTENSIONS)
    return answer(extensions.c_str(), extensions.size() + 1, place, sizePlace);
  return clferry::faults::real<clGetDeviceInfo>("clGetDeviceInfo")(device, name, size, place,
                                                                   sizePlace);
}

Status cuInit() { return 0; }
Status cuDeviceGetCount(int* count) { return give(count, 2); }
Status cuDeviceGet(int* card, int place) { return give(card, place); }
Status cuDeviceGetUuid_v2(Uuid* place, int card) { return give(place, card == 1 ? uuid : Uuid{}); }
Status cuDeviceGetAttribute(int* value) { return give(value, 9); }
Status cuDevicePrimaryCtxRetain(void** context, int card) {
  return card == 1 ? allocate(context, 1) : 1;
}
Status cuCtxSetCurrent() { return 0; }
Status cuCtxSynchronize() { return finish(); }

Status cuMemAlloc_v2(void** place, std::size_t size) { return allocate(place, size); }
Status cuMemAllocHost_v2(void** place, std::size_t size) { return allocate(place, size); }
Status cuMemFree_v2(void* memory) { return release(memory); }
Status cuMemFreeHost(void* memory) { return release(memory); }
Status cuMemcpyHtoDAsync_v2(void* to, const void* from, std::size_t size) {
  return startCopy(to, from, size);
}
Status cuMemcpyDtoHAsync_v2(void* to, const void* from, std::size_t size) {
  return startCopy(to, from, size);
}
Status cuMemcpyDtoD_v2(void* to, const void* from, std::size_t size) {
  return startCopy(to, from, size);
}

Status cuArrayCreate_v2() { return 0; }
Status cuMemcpy2D_v2() { return 0; }
Status cuTexObjectCreate() { return 0; }
Status cuModuleLoadData(void** module) { return allocate(module, 1); }
Status cuModuleGetFunction() { return 0; }
Status cuLaunchKernel() { return 0; }
Status nvrtcCompileProgram() { return 0; }

Status cuEventCreate(void** event) { return allocate(event, sizeof(Clock::time_point)); }
Status cuEventDestroy_v2(void* event) { return release(event); }
Status cuEventRecord(Clock::time_point* event) {
  return start([event] { *event = Clock::now(); });
}
Status cuEventSynchronize() { return finish(); }
Status cuEventElapsedTime(float* millis, const Clock::time_point* from,
                          const Clock::time_point* to) {
  return give(millis, std::chrono::duration<float, std::milli>(*to - *from).count());
}
}
// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
