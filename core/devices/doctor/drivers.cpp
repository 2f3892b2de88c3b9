#include "core/devices/doctor/drivers.hpp"

#include <filesystem>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace clferry::doctor {
namespace {

constexpr std::array<Vendor, 7> knownVendors{{
    {"libnvidia-opencl", "NVIDIA", "nvidia",
     "Check that nvidia-smi lists the GPU and that CUDA_VISIBLE_DEVICES does not hide it. A "
     "container needs --gpus all, and compute among its NVIDIA_DRIVER_CAPABILITIES."},
    {"libamdocl", "AMD ROCm", "amdocl64",
     "Check that rocminfo lists the GPU. A container needs --device /dev/kfd --device /dev/dri."},
    {"libigdrcl", "Intel GPU", "intel",
     "It needs an Intel GPU that this version supports. A container needs --device /dev/dri."},
    {"libintelocl", "Intel CPU", "intel64",
     "It needs its own libraries on LD_LIBRARY_PATH, as oneAPI's setvars.sh arranges."},
    {"libpocl", "PoCL", "pocl", "Check that POCL_DEVICES is not set, or names a device."},
    {"libRusticlOpenCL", "Mesa Rusticl", "rusticl",
     "It offers only the GPUs that RUSTICL_ENABLE names, such as radeonsi or iris."},
    {"libMesaOpenCL", "Mesa Clover", "mesa", "It supports only some AMD GPUs."},
}};

std::string libraryFileName(const Driver& driver) {
  return std::filesystem::path(driver.library).filename().string();
}

std::string deviceNamesOf(const Inventory& inventory) {
  std::vector<std::string> each;
  each.reserve(inventory.devices.size());
  for (const DeviceInfo& device : inventory.devices) {
    each.push_back(fmt::format("{} ({})", device.name, describe(device.type)));
  }
  return fmt::format("{}", fmt::join(each, ", "));
}

}  // namespace

Vendor vendorOf(const Driver& driver) {
  for (const Vendor& vendor : knownVendors) {
    if (libraryFileName(driver).starts_with(vendor.library)) return vendor;
  }
  return {"", "", "driver", "Check that it is an OpenCL driver for hardware in this computer."};
}

std::string titleOf(const Driver& driver) {
  const std::string_view vendor = vendorOf(driver).name;
  return fmt::format("the {}{}driver {}", vendor, vendor.empty() ? "" : " ", driver.library);
}

const std::string& sourceOf(const Driver& driver) {
  return driver.icdFile.empty() ? driver.variable : driver.icdFile;
}

std::string healthOf(const Driver& driver) {
  const Probe& probe = driver.probe;
  if (works(driver)) return "loads, and gives " + deviceNamesOf(probe.inventory);
  constexpr auto words =
      names("was not tried", "cannot be found", "does not load", "crashes", "hangs",
            "loads, but gives no platform", "gives a platform, but no device");
  return std::string(words.at(static_cast<std::size_t>(probe.health))) +
         (probe.reason.empty() ? "" : " (" + probe.reason + ")");
}

bool works(const Driver& driver) { return driver.probe.health == Health::works; }

bool isFatal(const Driver& driver) {
  return driver.probe.health == Health::crashes || driver.probe.health == Health::hangs;
}

bool sameLibrary(const Driver& one, const Driver& other) {
  if (!one.probe.file.empty() && !other.probe.file.empty()) {
    return one.probe.file == other.probe.file;
  }
  // A library that dies as it is loaded never tells which file it is.
  return one.library == other.library ||
         (isFatal(one) && isFatal(other) && libraryFileName(one) == libraryFileName(other));
}

std::vector<Driver> distinctDrivers(std::span<const Driver> drivers) {
  std::vector<Driver> distinct;
  for (const Standing standing : allOf<Standing>()) {
    for (const Driver& driver : drivers) {
      if (driver.standing != standing) continue;
      const bool absent =
          driver.probe.health == Health::missing || driver.probe.health == Health::untried;
      const bool listed = std::ranges::any_of(
          distinct, [&](const Driver& other) { return sameLibrary(driver, other); });
      if (standing == Standing::registered || !(absent || listed)) distinct.push_back(driver);
    }
  }
  return distinct;
}

}  // namespace clferry::doctor
