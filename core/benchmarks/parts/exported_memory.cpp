#include "core/benchmarks/parts/exported_memory.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>
#define VK_NO_PROTOTYPES
#include <vulkan/vulkan_core.h>

#include "core/base/errors.hpp"
#include "core/base/system/shared_library.hpp"

// Calls a function that was looked up at run time, with the type that the headers give it.
// NOLINTNEXTLINE(cppcoreguidelines-macro-usage)
#define VULKAN(vulkan, name) (vulkan).function<PFN_##name>(#name)

namespace clferry {
namespace {

constexpr auto asDescriptor = VK_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD_BIT;
constexpr VkBufferUsageFlags forCopies =
    VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;

void checkVulkan(VkResult result, const char* doing) {
  if (result == VK_SUCCESS) return;
  throw std::runtime_error(
      fmt::format("Vulkan failed with error {} while {}", static_cast<int>(result), doing));
}

/// One of Vulkan's structures, with its type set and all else zero.
template <class Structure>
Structure blank(VkStructureType type) {
  Structure made{};  // NOLINT(bugprone-invalid-enum-default-initialization)
  made.sType = type;
  return made;
}

}  // namespace

/// An open card. Opening takes long, so it stays open for as long as the process lasts.
class ExportedMemory::Vulkan {
 public:
  static const Vulkan& of(const SharedCard& card) {
    thread_local std::map<SharedCard, Vulkan> opened;
    return opened.try_emplace(card, card).first->second;
  }

  explicit Vulkan(const SharedCard& card) {
    if (!library_.loaded()) throw Unsupported("there is no Vulkan: " + library_.reason());
    auto application = blank<VkApplicationInfo>(VK_STRUCTURE_TYPE_APPLICATION_INFO);
    application.apiVersion = VK_API_VERSION_1_1;
    auto about = blank<VkInstanceCreateInfo>(VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO);
    about.pApplicationInfo = &application;
    VkInstance made = nullptr;
    if (VULKAN(*this, vkCreateInstance)(&about, nullptr, &made) != VK_SUCCESS)
      throw Unsupported("there is no Vulkan: its loader finds no driver of version 1.1");
    instance_ = made;
    try {
      open(find(card));
    } catch (...) {
      VULKAN(*this, vkDestroyInstance)(instance_, nullptr);
      throw;
    }
  }

  template <class Function>
  [[nodiscard]] Function function(const char* name) const {
    const auto lookUp = library_.find<PFN_vkGetInstanceProcAddr>("vkGetInstanceProcAddr");
    // NOLINTNEXTLINE(*-reinterpret-cast)
    return reinterpret_cast<Function>(lookUp(instance_, name));
  }

  [[nodiscard]] VkDevice device() const { return device_; }

  /// The size and the kinds of memory that an exported buffer needs.
  [[nodiscard]] VkMemoryRequirements needsOfBuffer(Bytes size) const {
    auto external = blank<VkExternalMemoryBufferCreateInfo>(
        VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_BUFFER_CREATE_INFO);
    external.handleTypes = asDescriptor;
    auto about = blank<VkBufferCreateInfo>(VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO);
    about.pNext = &external;
    about.size = size;
    about.usage = forCopies;
    VkBuffer buffer = VK_NULL_HANDLE;
    checkVulkan(VULKAN(*this, vkCreateBuffer)(device_, &about, nullptr, &buffer),
                "making a buffer");
    VkMemoryRequirements needs{};
    VULKAN(*this, vkGetBufferMemoryRequirements)(device_, buffer, &needs);
    VULKAN(*this, vkDestroyBuffer)(device_, buffer, nullptr);
    return needs;
  }

  /// The first of these kinds that lies on the card itself.
  [[nodiscard]] std::uint32_t localKindAmong(std::uint32_t kinds) const {
    const auto all = std::span(memory_.memoryTypes).first(memory_.memoryTypeCount);
    for (std::uint32_t kind = 0; kind < all.size(); ++kind) {
      const bool local = (all[kind].propertyFlags & VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT) != 0;
      if (local && ((kinds >> kind) & 1U) != 0) return kind;
    }
    throw Unsupported("Vulkan exports none of the card's own memory");
  }

 private:
  [[nodiscard]] VkPhysicalDevice find(const SharedCard& card) const {
    std::array<VkPhysicalDevice, 32> all{};
    auto count = static_cast<std::uint32_t>(all.size());
    if (VULKAN(*this, vkEnumeratePhysicalDevices)(instance_, &count, all.data()) < 0) count = 0;
    std::vector<VulkanOffer> offers;
    for (VkPhysicalDevice each : std::span(all).first(count)) offers.push_back(offerOf(each));
    return all.at(chooseExporter(offers, card));
  }

  [[nodiscard]] VulkanOffer offerOf(VkPhysicalDevice card) const {
    auto ids = blank<VkPhysicalDeviceIDProperties>(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ID_PROPERTIES);
    auto properties =
        blank<VkPhysicalDeviceProperties2>(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2);
    properties.pNext = &ids;
    VULKAN(*this, vkGetPhysicalDeviceProperties2)(card, &properties);
    VulkanOffer offer{{std::to_array(ids.deviceUUID), std::to_array(ids.driverUUID)}};
    if (properties.properties.apiVersion < VK_API_VERSION_1_1) return offer;

    auto buffer = blank<VkPhysicalDeviceExternalBufferInfo>(
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_EXTERNAL_BUFFER_INFO);
    buffer.usage = forCopies;
    buffer.handleType = asDescriptor;
    auto answer = blank<VkExternalBufferProperties>(VK_STRUCTURE_TYPE_EXTERNAL_BUFFER_PROPERTIES);
    VULKAN(*this, vkGetPhysicalDeviceExternalBufferProperties)(card, &buffer, &answer);
    const auto features = answer.externalMemoryProperties.externalMemoryFeatures;
    offer.exports = (features & VK_EXTERNAL_MEMORY_FEATURE_EXPORTABLE_BIT) != 0;
    offer.onlyDedicated = (features & VK_EXTERNAL_MEMORY_FEATURE_DEDICATED_ONLY_BIT) != 0;
    return offer;
  }

  void open(VkPhysicalDevice card) {
    const float priority = 1;
    auto queue = blank<VkDeviceQueueCreateInfo>(VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO);
    queue.queueCount = 1;
    queue.pQueuePriorities = &priority;
    const char* extension = VK_KHR_EXTERNAL_MEMORY_FD_EXTENSION_NAME;
    auto about = blank<VkDeviceCreateInfo>(VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO);
    about.queueCreateInfoCount = about.enabledExtensionCount = 1;
    about.pQueueCreateInfos = &queue;
    about.ppEnabledExtensionNames = &extension;
    const VkResult result = VULKAN(*this, vkCreateDevice)(card, &about, nullptr, &device_);
    if (result == VK_ERROR_EXTENSION_NOT_PRESENT)
      throw Unsupported(fmt::format("the device's Vulkan driver lacks {}", extension));
    checkVulkan(result, "opening the device");
    VULKAN(*this, vkGetPhysicalDeviceMemoryProperties)(card, &memory_);
  }

  SharedLibrary library_{"libvulkan.so.1"};
  VkInstance instance_ = nullptr;
  VkDevice device_ = nullptr;
  VkPhysicalDeviceMemoryProperties memory_{};
};

ExportedMemory::ExportedMemory(const SharedCard& card, Bytes size) : vulkan_(&Vulkan::of(card)) {
  const VkMemoryRequirements needs = vulkan_->needsOfBuffer(size);
  auto exported = blank<VkExportMemoryAllocateInfo>(VK_STRUCTURE_TYPE_EXPORT_MEMORY_ALLOCATE_INFO);
  exported.handleTypes = asDescriptor;
  auto about = blank<VkMemoryAllocateInfo>(VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO);
  about.pNext = &exported;
  about.allocationSize = size_ = needs.size;
  about.memoryTypeIndex = vulkan_->localKindAmong(needs.memoryTypeBits);
  VkDeviceMemory made = VK_NULL_HANDLE;
  checkVulkan(VULKAN(*vulkan_, vkAllocateMemory)(vulkan_->device(), &about, nullptr, &made),
              "allocating memory");
  memory_ = {made, [vulkan = vulkan_](VkDeviceMemory memory) {
               VULKAN(*vulkan, vkFreeMemory)(vulkan->device(), memory, nullptr);
             }};
}

int ExportedMemory::newDescriptor() const {
  auto about = blank<VkMemoryGetFdInfoKHR>(VK_STRUCTURE_TYPE_MEMORY_GET_FD_INFO_KHR);
  about.memory = static_cast<VkDeviceMemory>(memory_.get());
  about.handleType = asDescriptor;
  int descriptor = -1;
  checkVulkan(VULKAN(*vulkan_, vkGetMemoryFdKHR)(vulkan_->device(), &about, &descriptor),
              "exporting memory");
  return descriptor;
}

}  // namespace clferry
