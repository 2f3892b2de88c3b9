#pragma once

#include "core/base/device.hpp"
#include "core/engine/opencl/opencl.hpp"

namespace clferry {

/// Every platform and device. What cannot be listed is among the inventory's problems.
Inventory surveyDevices();

/// All but its place in an inventory.
DeviceInfo queryDevice(const cl::Device& device);

bool hasExtension(const cl::Device& device, std::string_view extension);

/// What OpenCL, CUDA, Vulkan and OpenGL all know a card by.
using Uuid = std::array<std::uint8_t, CL_UUID_SIZE_KHR>;
std::optional<Uuid> uuidOf(const cl::Device& device);

/// The device that an inventory described. Throws if it is no longer there.
cl::Device findDevice(const DeviceInfo& info);

}  // namespace clferry
