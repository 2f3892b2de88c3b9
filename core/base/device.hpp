#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/frames/shape.hpp"

namespace clferry {

enum class DeviceType : std::uint8_t { cpu, gpu, accelerator, other };
constexpr auto namesOf(DeviceType) { return names("cpu", "gpu", "accelerator", "other"); }

/// The finest kind of shared virtual memory that a device has.
enum class Svm : std::uint8_t { none, coarseBuffer, fineBuffer, fineSystem };
constexpr auto namesOf(Svm) {
  return names("none", "coarse-grained buffer", "fine-grained buffer", "fine-grained system");
}

struct PlatformInfo {
  std::size_t index = 0;
  std::string name;
  std::string vendor;
  std::string version;
};

struct DeviceInfo {
  std::size_t index = 0;  ///< Among the devices of all platforms.
  PlatformInfo platform;
  std::size_t indexInPlatform = 0;
  std::string name;
  std::string vendor;
  DeviceType type = DeviceType::other;
  std::string version;
  std::string driverVersion;
  std::string languageVersion;
  std::uint32_t computeUnits = 0;
  std::uint32_t clockMhz = 0;
  Bytes globalMemory = 0;
  Bytes maxAllocation = 0;
  Bytes localMemory = 0;
  Bytes cache = 0;
  Bytes vectorBytes = 0;  ///< The width of a native vector of floats.
  bool unifiedMemory = false;
  std::size_t maxWorkGroup = 0;
  std::array<std::size_t, 2> maxWorkItems{};
  bool doubles = false;
  Svm svm = Svm::none;
  bool images = false;
  Size maxImage;
  Size maxVolume;                         ///< The largest 3D image.
  std::vector<PixelType> imagePixels;     ///< clferry's pixel types that an image can hold.
  std::vector<std::string> imageFormats;  ///< Every 2D format, as "order/type".
  Nanos timerResolution{};
  bool cuda = false;  ///< CUDA's driver has this card too.
};

struct Inventory {
  std::vector<PlatformInfo> platforms;
  std::vector<DeviceInfo> devices;
  std::vector<std::string> problems;  ///< Why something could not be listed.
};

/// The computer that a run was made on.
struct MachineInfo {
  std::string system;
  std::string processor;
  std::uint32_t cores = 0;
  Bytes memory = 0;
};

struct Detail {
  std::string name;
  std::string value;
};

/// A device's versions and limits, in words.
std::vector<Detail> detailsOf(const DeviceInfo& device);

/// Why a CUDA benchmark cannot run where `DeviceInfo::cuda` is false.
inline constexpr std::string_view withoutCuda = "it needs an NVIDIA card with CUDA's driver";

/// Why clferry can do nothing on the device: its OpenCL C is older than that of the kernels.
std::optional<std::string> whyTooOld(const DeviceInfo& device);

/// Whether any device is new enough.
bool hasUsableDevice(const Inventory& inventory);

/// Why there is no usable device, and what to install.
std::string noDeviceAdvice(const Inventory& inventory);

/// Picks by index, by `cpu` or `gpu`, or by part of the device's or platform's name. With no
/// selector: the first GPU, else the first device. One that is too old is picked only by a selector
/// that matches no other. Throws NoDeviceError or InputError.
const DeviceInfo& chooseDevice(const Inventory& inventory, std::string_view selector);

/// "CPU", "GPU", "Accelerator" or "Device".
std::string_view describe(DeviceType type);

}  // namespace clferry
