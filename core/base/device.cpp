#include "core/base/device.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>

#include "core/base/errors.hpp"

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

bool isNewEnough(const DeviceInfo& device) { return !whyTooOld(device); }

}  // namespace

std::vector<Detail> detailsOf(const DeviceInfo& device) {
  std::string images = "none";
  if (device.images) {
    images = fmt::format("up to {}{}; {} formats, which hold", describe(device.maxImage),
                         device.maxVolume.isVolume() ? " and " + describe(device.maxVolume) : "",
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

std::optional<std::string> whyTooOld(const DeviceInfo& device) {
  for (const std::string_view old : {"OpenCL C 1.0", "OpenCL C 1.1"}) {
    if (device.languageVersion.starts_with(old)) {
      return fmt::format("the device has {}, but clferry needs 1.2", old);
    }
  }
  return std::nullopt;
}

bool hasUsableDevice(const Inventory& inventory) {
  return std::ranges::any_of(inventory.devices, isNewEnough);
}

std::string noDeviceAdvice(const Inventory& inventory) {
  std::string cause = "there is no OpenCL device";
  if (!inventory.devices.empty()) cause = whyTooOld(inventory.devices.front()).value_or(cause);
  if (!inventory.problems.empty()) cause = inventory.problems.front();
  return cause + "; 'clferry doctor' tells more";
}

const DeviceInfo& chooseDevice(const Inventory& inventory, std::string_view selector) {
  const auto& devices = inventory.devices;
  if (selector.empty() ? !hasUsableDevice(inventory) : devices.empty()) {
    throw NoDeviceError(noDeviceAdvice(inventory));
  }
  const std::string wanted = selector.empty() ? "gpu" : lowered(selector);
  for (const DeviceInfo& device : devices) {
    if (matches(device, wanted) && isNewEnough(device)) return device;
  }
  if (selector.empty()) return *std::ranges::find_if(devices, isNewEnough);
  std::string choices;
  for (const DeviceInfo& device : devices) {
    if (matches(device, wanted)) return device;
    choices += fmt::format("{}{} ({}, {})", choices.empty() ? "" : ", ", device.index,
                           name(device.type), device.name);
  }
  // The device that was meant may be one that could not be listed.
  if (!inventory.problems.empty()) choices += "; " + noDeviceAdvice(inventory);
  throw InputError(fmt::format("no device matches '{}'; choose from {}", selector, choices));
}

std::string_view describe(DeviceType type) {
  return names("CPU", "GPU", "Accelerator", "Device").at(static_cast<std::size_t>(type));
}

}  // namespace clferry
