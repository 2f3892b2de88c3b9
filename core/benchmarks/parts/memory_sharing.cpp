#include "core/benchmarks/parts/memory_sharing.hpp"

#include <algorithm>

#include "core/base/errors.hpp"

namespace clferry {

SharedCard cardToShare(const Uuid& device, const std::optional<SharedCard>& ofOpenGl,
                       const std::string& renderer) {
  if (ofOpenGl && ofOpenGl->device == device) return *ofOpenGl;
  throw Unsupported("OpenGL cannot import this device's memory: it runs on " + renderer);
}

std::size_t chooseExporter(std::span<const VulkanOffer> offers, const SharedCard& card) {
  const auto found = std::ranges::find(offers, card, &VulkanOffer::card);
  if (found == offers.end()) {
    const bool hasCard = std::ranges::any_of(
        offers, [&](const VulkanOffer& each) { return each.card.device == card.device; });
    throw Unsupported(hasCard ? "Vulkan has this device under another driver than OpenGL's, so "
                                "they cannot share memory"
                              : "Vulkan has no driver for this device");
  }
  if (!found->exports)
    throw Unsupported("the device's Vulkan driver cannot export a buffer as a file descriptor");
  if (found->onlyDedicated) {
    throw Unsupported(
        "the device's Vulkan driver exports a buffer only as memory that is tied to that buffer");
  }
  return static_cast<std::size_t>(found - offers.begin());
}

}  // namespace clferry
