#pragma once

#include <compare>
#include <span>
#include <string>

#include "core/engine/opencl/device_query.hpp"

// Whether OpenCL, Vulkan and OpenGL can share memory through a file descriptor.
namespace clferry {

/// A descriptor means something to OpenGL only if both UUIDs are those of its exporter. OpenCL's
/// UUID of its driver is not compared: NVIDIA's is that of the device, and Intel's its version.
struct SharedCard {
  Uuid device{};
  Uuid driver{};

  auto operator<=>(const SharedCard&) const = default;
};

/// What one of Vulkan's devices can do with a buffer's memory.
struct VulkanOffer {
  SharedCard card;
  bool exports = false;
  bool onlyDedicated = false;  ///< OpenCL's import has no way to say that memory is dedicated.
};

/// OpenGL's card, if that is OpenCL's `device`. An OpenGL that imports no memory has none. Throws
/// Unsupported with the cause.
SharedCard cardToShare(const Uuid& device, const std::optional<SharedCard>& ofOpenGl,
                       const std::string& renderer);

/// The place of the offer that can export to this card. Throws Unsupported with the cause.
std::size_t chooseExporter(std::span<const VulkanOffer> offers, const SharedCard& card);

}  // namespace clferry
