// The OpenCL devices of every platform.
#pragma once

#include <string_view>
#include <vector>

#include "clferry/frame.hpp"

namespace clferry::v1 {

enum class DeviceType : std::uint8_t { cpu, gpu, accelerator, other };

struct Device {
  cl_device_id id = nullptr;  ///< For clCreateContext. It needs no release.
  std::size_t index = 0;      ///< As `clferry devices` numbers it.
  DeviceType type = DeviceType::other;
  std::string name;
  std::string platform;
  std::string version;  ///< Of OpenCL, as the driver words it.
  std::string driverVersion;
  std::uint32_t computeUnits = 0;
  std::uint64_t memoryBytes = 0;
  std::uint64_t maxAllocationBytes = 0;
  bool sharesHostMemory = false;
  std::uint32_t maxImageWidth = 0;  ///< Zero without images, as is the height.
  std::uint32_t maxImageHeight = 0;
  std::vector<PixelType> imagePixels;  ///< The types that a 2D image can hold.
};

/// Empty if there is no driver. A platform that cannot be listed is left out.
CLFERRY_API std::vector<Device> listDevices();

/// Picks as --device does: by index, by "cpu" or "gpu", or by part of the device's or platform's
/// name. With no selector it takes the first GPU, else the first device, of those that have
/// OpenCL C 1.2.
CLFERRY_API Device chooseDevice(std::string_view selector = {});

}  // namespace clferry::v1
