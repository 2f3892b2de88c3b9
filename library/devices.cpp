#include "clferry/devices.hpp"

#include "core/engine/opencl/device_query.hpp"
#include "library/boundary.hpp"

namespace clferry::v1 {
namespace {

DeviceType typeOutside(clferry::DeviceType type) {
  switch (type) {
    case clferry::DeviceType::cpu: return DeviceType::cpu;
    case clferry::DeviceType::gpu: return DeviceType::gpu;
    case clferry::DeviceType::accelerator: return DeviceType::accelerator;
    case clferry::DeviceType::other: break;
  }
  return DeviceType::other;
}

Device deviceOutside(const DeviceInfo& info) {
  Device device;
  device.id = findDevice(info)();
  device.index = info.index;
  device.type = typeOutside(info.type);
  device.name = info.name;
  device.platform = info.platform.name;
  device.version = info.version;
  device.driverVersion = info.driverVersion;
  device.computeUnits = info.computeUnits;
  device.memoryBytes = info.globalMemory;
  device.maxAllocationBytes = info.maxAllocation;
  device.sharesHostMemory = info.unifiedMemory;
  device.maxImageWidth = info.maxImage.width;
  device.maxImageHeight = info.maxImage.height;
  std::ranges::transform(info.imagePixels, std::back_inserter(device.imagePixels), outside);
  return device;
}

}  // namespace

std::vector<Device> listDevices() {
  return guarded([] {
    std::vector<Device> devices;
    std::ranges::transform(surveyDevices().devices, std::back_inserter(devices), deviceOutside);
    return devices;
  });
}

Device chooseDevice(std::string_view selector) {
  return guarded([&] { return deviceOutside(clferry::chooseDevice(surveyDevices(), selector)); });
}

}  // namespace clferry::v1
