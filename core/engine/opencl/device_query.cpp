#include "core/engine/opencl/device_query.hpp"

#include <mutex>
#include <stdexcept>

#include <fmt/format.h>

#include "core/base/opencl/image_format.hpp"
#include "core/base/system/pocl_needs.hpp"
#include "core/engine/cuda/cuda_api.hpp"

namespace clferry {
namespace {

/// A driver starts up at its first listing, and PoCL's start is not safe from a second thread.
std::unique_lock<std::mutex> lockForListing() {
  static std::mutex listing;
  return std::unique_lock(listing);
}

std::vector<cl::Platform> platforms() {
  const auto lock = lockForListing();
  std::vector<cl::Platform> all;
  try {
    cl::Platform::get(&all);
  } catch (const cl::Error& error) {
    if (error.err() != CL_PLATFORM_NOT_FOUND_KHR) throw;
  }
  return all;
}

std::vector<cl::Device> devicesOf(const cl::Platform& platform) {
  const auto lock = lockForListing();
  std::vector<cl::Device> all;
  platform.getDevices(CL_DEVICE_TYPE_ALL, &all);
  return all;
}

/// Some drivers pad their names.
std::string trimmed(const std::string& text) {
  constexpr std::string_view padding(" \t\n\0", 4);
  const auto first = text.find_first_not_of(padding);
  if (first == std::string::npos) return {};
  return text.substr(first, text.find_last_not_of(padding) + 1 - first);
}

/// Bytes that are not UTF-8 do not survive the way from the survey to a run.
std::string asciiOf(std::string text) {
  std::erase_if(text, [](unsigned char byte) { return byte >= 0x80; });
  return text;
}

DeviceType typeOf(const cl::Device& device) {
  const auto bits = device.getInfo<CL_DEVICE_TYPE>();
  if ((bits & CL_DEVICE_TYPE_GPU) != 0) return DeviceType::gpu;
  if ((bits & CL_DEVICE_TYPE_CPU) != 0) return DeviceType::cpu;
  return (bits & CL_DEVICE_TYPE_ACCELERATOR) != 0 ? DeviceType::accelerator : DeviceType::other;
}

Svm svmOf(const cl::Device& device) {
  // The query itself is an error before OpenCL 2.0.
  if (device.getInfo<CL_DEVICE_VERSION>().starts_with("OpenCL 1.")) return Svm::none;
  cl_device_svm_capabilities bits = 0;
  device.getInfo(CL_DEVICE_SVM_CAPABILITIES, &bits);
  if ((bits & CL_DEVICE_SVM_FINE_GRAIN_SYSTEM) != 0) return Svm::fineSystem;
  if ((bits & CL_DEVICE_SVM_FINE_GRAIN_BUFFER) != 0) return Svm::fineBuffer;
  return (bits & CL_DEVICE_SVM_COARSE_GRAIN_BUFFER) != 0 ? Svm::coarseBuffer : Svm::none;
}

void addImages(DeviceInfo& info, const cl::Device& device) {
  info.maxImage = {static_cast<std::uint32_t>(device.getInfo<CL_DEVICE_IMAGE2D_MAX_WIDTH>()),
                   static_cast<std::uint32_t>(device.getInfo<CL_DEVICE_IMAGE2D_MAX_HEIGHT>())};
  info.maxVolume = {static_cast<std::uint32_t>(device.getInfo<CL_DEVICE_IMAGE3D_MAX_WIDTH>()),
                    static_cast<std::uint32_t>(device.getInfo<CL_DEVICE_IMAGE3D_MAX_HEIGHT>()),
                    static_cast<std::uint32_t>(device.getInfo<CL_DEVICE_IMAGE3D_MAX_DEPTH>())};
  std::vector<cl::ImageFormat> formats;
  cl::Context(device).getSupportedImageFormats(CL_MEM_READ_WRITE, CL_MEM_OBJECT_IMAGE2D, &formats);
  for (const cl::ImageFormat& format : formats) {
    info.imageFormats.push_back(
        describe(ClImageFormat{format.image_channel_order, format.image_channel_data_type}));
  }
  for (const PixelType pixel : allOf<PixelType>()) {
    const auto format = exactFormatOf(pixel);
    if (format && std::ranges::count(info.imageFormats, describe(*format)) > 0) {
      info.imagePixels.push_back(pixel);
    }
  }
}

PlatformInfo queryPlatform(const cl::Platform& platform) {
  PlatformInfo info;
  info.name = trimmed(platform.getInfo<CL_PLATFORM_NAME>());
  info.vendor = trimmed(platform.getInfo<CL_PLATFORM_VENDOR>());
  info.version = trimmed(platform.getInfo<CL_PLATFORM_VERSION>());
  return info;
}

/// One broken platform or device must not hide the others.
template <class Listing>
void attempt(Inventory& inventory, std::string_view what, Listing listing) {
  try {
    listing();
  } catch (const cl::Error& error) {
    inventory.problems.push_back(fmt::format("{} could not be listed: {}", what, describe(error)));
  }
}

void addPlatform(Inventory& inventory, const cl::Platform& platform, std::size_t index) {
  PlatformInfo& about = inventory.platforms.emplace_back(queryPlatform(platform));
  about.index = index;
  std::size_t position = 0;
  for (const cl::Device& device : devicesOf(platform)) {
    attempt(inventory, "a device of " + about.name, [&] {
      DeviceInfo info = queryDevice(device);
      info.index = inventory.devices.size();
      info.platform = about;
      info.indexInPlatform = position;
      info.cuda = cuda::hasCard(device);
      inventory.devices.push_back(std::move(info));
    });
    ++position;
  }
  if (position == 0 && isPocl(about)) {
    if (const auto cache = unwritableKernelCache()) {
      inventory.problems.push_back(cannotWriteAdvice(*cache));
    }
  }
}

}  // namespace

DeviceInfo queryDevice(const cl::Device& device) {
  DeviceInfo info;
  info.platform = queryPlatform(cl::Platform(device.getInfo<CL_DEVICE_PLATFORM>()));
  info.name = trimmed(device.getInfo<CL_DEVICE_NAME>());
  info.vendor = trimmed(device.getInfo<CL_DEVICE_VENDOR>());
  info.type = typeOf(device);
  info.version = trimmed(device.getInfo<CL_DEVICE_VERSION>());
  info.driverVersion = trimmed(device.getInfo<CL_DRIVER_VERSION>());
  info.languageVersion = trimmed(device.getInfo<CL_DEVICE_OPENCL_C_VERSION>());
  info.computeUnits = device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>();
  info.clockMhz = device.getInfo<CL_DEVICE_MAX_CLOCK_FREQUENCY>();
  info.globalMemory = device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>();
  info.maxAllocation = device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>();
  info.localMemory = device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>();
  info.cache = device.getInfo<CL_DEVICE_GLOBAL_MEM_CACHE_SIZE>();
  info.vectorBytes = device.getInfo<CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT>() * sizeof(float);
  cl_bool unified = CL_FALSE;
  device.getInfo(CL_DEVICE_HOST_UNIFIED_MEMORY, &unified);
  info.unifiedMemory = unified == CL_TRUE;
  info.maxWorkGroup = device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>();
  const auto items = device.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>();
  info.maxWorkItems = {items.at(0), items.at(1)};
  info.doubles = device.getInfo<CL_DEVICE_DOUBLE_FP_CONFIG>() != 0;
  info.svm = svmOf(device);
  info.timerResolution = Nanos(device.getInfo<CL_DEVICE_PROFILING_TIMER_RESOLUTION>());
  info.images = device.getInfo<CL_DEVICE_IMAGE_SUPPORT>() == CL_TRUE;
  if (info.images) addImages(info, device);
  return info;
}

bool hasExtension(const cl::Device& device, std::string_view extension) {
  const std::string all = trimmed(device.getInfo<CL_DEVICE_EXTENSIONS>());
  return (" " + all + " ").find(fmt::format(" {} ", extension)) != std::string::npos;
}

std::optional<Uuid> uuidOf(const cl::Device& device) {
  if (!hasExtension(device, "cl_khr_device_uuid")) return std::nullopt;
  Uuid uuid{};
  check(clGetDeviceInfo(device(), CL_DEVICE_UUID_KHR, uuid.size(), uuid.data(), nullptr),
        "clGetDeviceInfo");
  return uuid;
}

Inventory surveyDevices() {
  Inventory inventory;
  attempt(inventory, "the OpenCL platforms", [&] {
    std::size_t index = 0;
    for (const cl::Platform& platform : platforms()) {
      attempt(inventory, fmt::format("OpenCL platform {}", index),
              [&] { addPlatform(inventory, platform, index); });
      ++index;
    }
  });
  return inventory;
}

cl::Device findDevice(const DeviceInfo& info) {
  if (const auto all = platforms(); info.platform.index < all.size()) {
    const auto devices = devicesOf(all[info.platform.index]);
    if (info.indexInPlatform < devices.size() &&
        asciiOf(trimmed(devices[info.indexInPlatform].getInfo<CL_DEVICE_NAME>())) ==
            asciiOf(info.name)) {
      return devices[info.indexInPlatform];
    }
  }
  throw std::runtime_error(fmt::format("the device '{}' is no longer there", info.name));
}

}  // namespace clferry
