#include "core/trace/layer/recorder/objects.hpp"

#include <sys/random.h>

namespace clferry::layer::recorder {
namespace {

using DeviceIds = std::map<cl_device_id, Id>;
using LivingQueues = std::map<cl_command_queue, std::weak_ptr<const Queue>>;

bool allowsUnevenGroups(cl_device_id device) {
  const auto query = driver().clGetDeviceInfo;
  return textOf(query, device, CL_DEVICE_VERSION).starts_with("OpenCL 2.") ||
         infoOf<cl_bool>(query, device, CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT) != CL_FALSE;
}

/// A sub-device is in no platform's list, and gets a place that no other has.
std::uint32_t placeOf(cl_device_id device, cl_platform_id platform, Id id) {
  constexpr cl_uint most = 256;
  std::array<cl_device_id, most> all{};
  driver().clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, most, all.data(), nullptr);
  const auto place = static_cast<std::uint32_t>(std::ranges::find(all, device) - all.begin());
  return place == most ? most + id : place;
}

struct HashKey {
  HashKey() { std::ignore = getrandom(words.data(), sizeof words, GRND_NONBLOCK); }
  std::array<std::uint64_t, 3> words{now()};
};

}  // namespace

Id idOf(cl_device_id device) {
  if (const Lock lock; shared<DeviceIds>().contains(device)) return shared<DeviceIds>().at(device);
  const auto query = driver().clGetDeviceInfo;
  auto* platform = infoOf<cl_platform_id>(query, device, CL_DEVICE_PLATFORM);
  const std::string names = textOf(driver().clGetPlatformInfo, platform, CL_PLATFORM_NAME) + '\n' +
                            textOf(query, device, CL_DEVICE_NAME) + '\n' +
                            textOf(query, device, CL_DRIVER_VERSION);
  const Id id = writer().newId();
  const format::Device record{
      .type = infoOf<cl_device_type>(query, device, CL_DEVICE_TYPE),
      .id = id,
      .place = placeOf(device, platform, id),
      .units = infoOf<cl_uint>(query, device, CL_DEVICE_MAX_COMPUTE_UNITS),
      .sharesHostMemory = static_cast<std::uint16_t>(sharesHostMemory(driver(), device)),
      .allowsUnevenGroups = static_cast<std::uint16_t>(allowsUnevenGroups(device))};
  const Lock lock;
  const auto [entry, isNew] = shared<DeviceIds>().try_emplace(device, id);
  if (isNew) writer().add(lock, record, names);
  return entry->second;
}

Id deviceIn(cl_context context) {
  const auto devices = listOf<cl_device_id>(driver().clGetContextInfo, context, CL_CONTEXT_DEVICES);
  return devices.empty() ? 0 : idOf(devices.front());
}

SharedQueue addQueue(cl_command_queue handle, bool hidesProfiling,
                     std::vector<cl_queue_properties> askedList) {
  const auto query = driver().clGetCommandQueueInfo;
  auto* device = infoOf<cl_device_id>(query, handle, CL_QUEUE_DEVICE);
  if (device == nullptr) return nullptr;
  const auto properties = infoOf<cl_bitfield>(query, handle, CL_QUEUE_PROPERTIES);
  const auto queue = std::make_shared<const Queue>(Queue{
      writer().newId(), idOf(device), (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0,
      (properties & CL_QUEUE_PROFILING_ENABLE) != 0, hidesProfiling, std::move(askedList)});
  shared<Queues>().add(handle, queue);
  const Lock lock;
  std::erase_if(shared<LivingQueues>(), [](const auto& entry) { return entry.second.expired(); });
  shared<LivingQueues>()[handle] = queue;
  writer().add(lock, format::Queue{.id = queue->id,
                                   .outOfOrder = static_cast<std::uint16_t>(queue->outOfOrder),
                                   .profilingAdded = static_cast<std::uint16_t>(hidesProfiling)});
  return queue;
}

SharedQueue knownQueue(cl_command_queue handle) {
  const Lock lock;
  const auto found = shared<LivingQueues>().find(handle);
  return found == shared<LivingQueues>().end() ? nullptr : found->second.lock();
}

SharedQueue queueOf(cl_command_queue handle) {
  if (handle == nullptr) return nullptr;
  if (SharedQueue queue = knownQueue(handle)) return queue;
  return addQueue(handle, false, {});
}

std::uint64_t keyed(std::uint64_t hash) {
  for (const std::uint64_t word : shared<HashKey>().words) hash = mixed(hash, word);
  return hash | 1U;
}

}  // namespace clferry::layer::recorder
