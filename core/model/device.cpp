#include "core/model/device.hpp"

#include <cctype>

#include <fmt/format.h>

#include "core/model/errors.hpp"

namespace clferry {
namespace {

std::string lowered(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return lower;
}

bool matches(const DeviceInfo& device, const std::string& selector) {
  if (selector.find_first_not_of("0123456789") == std::string::npos) {
    return std::to_string(device.index) == selector;
  }
  if (selector == "cpu" || selector == "gpu") return name(device.type) == selector;
  return lowered(device.name).find(selector) != std::string::npos ||
         lowered(device.platform.name).find(selector) != std::string::npos;
}

}  // namespace

std::vector<Detail> detailsOf(const DeviceInfo& device) {
  std::string images = "none";
  if (device.images) {
    images = fmt::format("up to {}; {} formats, which hold", describe(device.maxImage),
                         device.imageFormats.size());
    for (const PixelType pixel : device.imagePixels) images += fmt::format(" {}", name(pixel));
  }
  return {
      {"Version", device.version},
      {"Driver", fmt::format("{}; {}", device.driverVersion, device.languageVersion)},
      {"Compute", fmt::format("{} units at {} MHz, {} doubles", device.computeUnits,
                              device.clockMhz, device.doubles ? "with" : "without")},
      {"Memory", fmt::format("{}{}; {} in one object; {} local", formatBytes(device.globalMemory),
                             device.unifiedMemory ? ", shared with the host" : "",
                             formatBytes(device.maxAllocation), formatBytes(device.localMemory))},
      {"Work-group", fmt::format("up to {} items, {} across and {} down", device.maxWorkGroup,
                                 device.maxWorkItems[0], device.maxWorkItems[1])},
      {"Images", images},
      {"SVM", std::string(name(device.svm))},
  };
}

std::string noDeviceAdvice(const Inventory& inventory) {
  return fmt::format("{}; 'clferry doctor' tells more", inventory.problems.empty()
                                                            ? "there is no OpenCL device"
                                                            : inventory.problems.front());
}

const DeviceInfo& chooseDevice(const Inventory& inventory, std::string_view selector) {
  const auto& devices = inventory.devices;
  if (devices.empty()) throw NoDeviceError(noDeviceAdvice(inventory));
  const std::string wanted = selector.empty() ? "gpu" : lowered(selector);
  std::string choices;
  for (const DeviceInfo& device : devices) {
    if (matches(device, wanted)) return device;
    choices += fmt::format("{}{} ({}, {})", choices.empty() ? "" : ", ", device.index,
                           name(device.type), device.name);
  }
  if (selector.empty()) return devices.front();
  throw InputError(fmt::format("no device matches '{}'; choose from {}", selector, choices));
}

std::string_view describe(DeviceType type) {
  return names("CPU", "GPU", "Accelerator", "Device").at(static_cast<std::size_t>(type));
}

}  // namespace clferry
