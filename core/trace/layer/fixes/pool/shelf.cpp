#include "core/trace/layer/fixes/pool/shelf.hpp"

#include <unistd.h>

#include "core/trace/layer/common/per_context.hpp"

namespace clferry::layer::pool {
namespace {

constexpr Bytes mostKept = Bytes{4} << 30;
constexpr std::size_t mostObjects = 1024;
constexpr std::size_t mostOfOneKind = 64;
constexpr std::size_t mostKinds = 4096;
constexpr std::uint64_t longestKept = 10'000'000'000;

/// On all shelves. The lock guards it.
Bytes& keptBytes() { return shared<Bytes, Shelf>(); }

Bytes capOn(Bytes deviceMemory) {
  static const auto host = static_cast<Bytes>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  return std::min({deviceMemory / 8, host / 8, mostKept});
}

/// A driver may allocate only at an object's first use, and a CPU's may never refuse. So the pool
/// is out of the way long before the memory is full.
bool isCrowded(Bytes deviceMemory, Bytes more = 0) {
  return Object::allBytes() + more > deviceMemory / 2;
}

void readMarker(Progress& queue) {
  Owned<cl_event> marker;
  {
    const Lock lock;
    marker = queue.marker;
    queue.markerWanted = queue.needsMarkers;
  }
  if (!marker || !isComplete(marker)) return;
  const Lock lock;
  if (queue.marker != marker) return;
  queue.done = std::max(queue.done, queue.beforeMarker);
  queue.marker = nullptr;
}

}  // namespace

Shelf::~Shelf() {
  giveBack([](const Object&) { return true; });
  // A driver may wait for a queue that is released, and the program's own release must not.
  if (queue_ && usesCallbacks()) onOwnThread([queue = std::move(queue_)] {});
}

Shelf::Device Shelf::device() {
  if (const Lock lock; device_) return *device_;
  Device found;
  // With several devices, only the driver knows where an object lies. OpenCL 1.1 cannot fill one.
  const auto all = listOf<cl_device_id>(driver().clGetContextInfo, context_, CL_CONTEXT_DEVICES);
  const auto query = driver().clGetDeviceInfo;
  if (all.size() == 1 && textOf(query, all[0], CL_DEVICE_VERSION) >= "OpenCL 1.2")
    found = {all[0], infoOf<cl_ulong>(query, all[0], CL_DEVICE_GLOBAL_MEM_SIZE),
             (infoOf<cl_device_type>(query, all[0], CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU) != 0};
  const Lock lock;
  return device_.emplace(found);
}

Owned<cl_command_queue> Shelf::queue() {
  if (const Lock lock; queue_) return queue_;
  const auto made = own(driver().clCreateCommandQueue(context_, device().handle, 0, nullptr),
                        driver().clReleaseCommandQueue);
  const Lock lock;
  if (!queue_) queue_ = made;
  return queue_;
}

bool Shelf::keep(const std::shared_ptr<Object>& object) {
  const Device own = device();
  const Bytes cap = capOn(own.memory);
  if (own.handle == nullptr || object->bytes > cap || isCrowded(own.memory)) return false;
  if (!run().forced()) {
    // Sizes that never repeat would only fill the shelf.
    if (const Lock lock; !asked_.contains(object->kind) || asked_.at(object->kind) < 2)
      return false;
    if (!payoff_.gainsWith(*object, own.handle, own.isCpu) || !object->followed) return false;
  }
  const std::uint64_t time = now();
  giveBack([&](const Object& oldest) {
    return keptBytes() + object->bytes > cap || kept_.size() >= mostObjects ||
           oldest.releasedAt + longestKept < time;
  });
  const Lock lock;
  const auto alike = std::ranges::count(kept_, object->kind, &Object::kind);
  if (keptBytes() + object->bytes > cap || std::cmp_greater_equal(alike, mostOfOneKind))
    return false;
  object->releasedAt = time;
  keptBytes() += kept_.emplace_back(object)->bytes;
  return true;
}

std::shared_ptr<Object> Shelf::takeIdle(const Kind& kind,
                                        std::vector<std::shared_ptr<Progress>>& busy) {
  const Lock lock;
  for (auto place = kept_.end(); place != kept_.begin();) {
    if ((*--place)->kind != kind) continue;
    const bool idle = (*place)->isIdle(lock);
    for (const auto& [queue, command] : (*place)->uses) {
      if ((!idle || queue->needsMarkers) && std::ranges::count(busy, queue) == 0)
        busy.push_back(queue);
    }
    if (!idle) continue;
    std::shared_ptr<Object> object = std::move(*place);
    kept_.erase(place);
    keptBytes() -= object->bytes;
    return object;
  }
  for (const auto& queue : busy) queue->needsMarkers = true;
  return nullptr;
}

std::shared_ptr<Object> Shelf::take(const Kind& kind) {
  {
    const Lock lock;
    if (asked_.size() >= mostKinds) asked_.clear();
    ++asked_[kind];
  }
  std::vector<std::shared_ptr<Progress>> busy;
  std::shared_ptr<Object> object = takeIdle(kind, busy);
  for (const auto& queue : busy) readMarker(*queue);
  if (!object && !busy.empty()) object = takeIdle(kind, busy);
  constexpr std::size_t largestPixel = 16;
  const Device own = device();
  if (!object && own.handle != nullptr &&
      isCrowded(own.memory, kind.elements() * (kind.isImage() ? largestPixel : 1)))
    giveAllBack();
  return object;
}

bool Shelf::giveBack(const std::function<bool(const Object&)>& goes) {
  Objects going;
  {
    const Lock lock;
    while (!kept_.empty() && goes(*kept_.front())) {
      keptBytes() -= going.emplace_back(std::move(kept_.front()))->bytes;
      kept_.erase(kept_.begin());
    }
  }
  for (const auto& object : going) driver().clReleaseMemObject(object->handle);
  return !going.empty();
}

bool Shelf::giveAllBack() {
  bool any = false;
  for (const auto& shelf : PerContext<Shelf>::all())
    any = shelf->giveBack([](const Object&) { return true; }) || any;
  return any;
}

}  // namespace clferry::layer::pool
