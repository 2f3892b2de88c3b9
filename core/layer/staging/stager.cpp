#include "core/layer/staging/stager.hpp"

#include <cstdlib>
#include <string_view>

#include "core/layer/host_memory.hpp"
#include "core/layer/staging/pinned_ring.hpp"

namespace clferry::layer {
namespace {

/// Below this, waking the threads costs what they save.
constexpr Bytes smallestThatGains = Bytes{1} << 20;
/// Pinning the ring takes about as long as the driver's own way takes for so much.
constexpr Bytes paysForRing = Bytes{128} << 20;
constexpr std::uint32_t fewestCores = 4;

/// The first is the program's own memory, and the others forbid some or all host access.
constexpr cl_mem_flags unstagedFlags =
    CL_MEM_USE_HOST_PTR | CL_MEM_HOST_NO_ACCESS | CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY;

struct Mode {
  StagingMode value = StagingMode::off;

  Mode() {
    const char* set = std::getenv(format::stagingVariable);
    const std::string_view word = set == nullptr ? "" : set;
    if (word == "on") value = StagingMode::whereItGains;
    if (word == "force") value = StagingMode::forced;
  }
};

bool isOrdinary(const format::Call& record) {
  return record.host == format::HostMemory::ordinary && hostRanges().mayTouch(record.host);
}

bool liesOn(cl_device_id device, const Memory& memory) {
  return (memory.flags & CL_MEM_ALLOC_HOST_PTR) == 0 || deviceOf(device).holdsEveryObject;
}

bool suits(cl_device_id device, Bytes bytes) {
  return stagingMode() == StagingMode::forced ||
         (bytes >= smallestThatGains && !deviceOf(device).sharesHostMemory &&
          usableCores() >= fewestCores);
}

}  // namespace

bool waitedForEarlier(const Stager::Request& request) {
  const auto count = static_cast<cl_uint>(request.waitList.size());
  return (count == 0 || driver().clWaitForEvents(count, request.waitList.data()) == CL_SUCCESS) &&
         driver().clFinish(request.queue) == CL_SUCCESS;
}

StagingMode stagingMode() { return shared<Mode>().value; }

void stopStaging() { shared<Mode>().value = StagingMode::off; }

Stager::Stager(cl_context context) : context_(context) {}

Stager::~Stager() {
  if (stagingMode() != StagingMode::off) return;
  // A child of the process that made them can neither join their threads nor release them.
  for (auto& [device, ring] : rings_) std::ignore = ring.release();
}

Race::Turn Stager::turnFor(cl_device_id device, Direction direction, Bytes bytes) {
  if (stagingMode() == StagingMode::forced) return {direction, bytes};
  const bool worthIt = suits(device, bytes) && (seen_ += bytes) >= paysForRing;
  return worthIt ? race_.next(direction, bytes) : Race::Turn{.staged = false};
}

bool Stager::carryOut(const Request& request, cl_device_id device, format::Call& record) {
  const std::unique_lock alone(inUse_, std::try_to_lock);
  if (!alone) return false;
  const auto [entry, isNew] = rings_.try_emplace(device);
  if (isNew) entry->second = PinnedRing::make(context_, device);
  const auto end = entry->second ? entry->second->move(request) : std::nullopt;
  if (!end) return false;
  if (request.event != nullptr) {
    objects().stagedEvents.add(*request.event, std::make_shared<StagedEvent>(StagedEvent{*end}));
  }
  record.staged = true;
  record.deviceEnd = *end;
  writer().count(&format::Header::stagedCalls, 1);
  writer().count(&format::Header::stagedBytes, request.transfer.bytes());
  return true;
}

std::optional<cl_int> stageTransfer(const Stager::Request& request, Queue& queue,
                                    const Memory& memory, const std::function<cl_int()>& unstaged,
                                    format::Call& record) {
  if (stagingMode() == StagingMode::off) return std::nullopt;
  const auto context = objects().contexts.find(queue.context);
  // Another thread's command may be what the holder of a user event is waiting to see.
  const auto noUserEvents = [] { return objects().unsetUserEvents == 0; };
  const bool safe = context && memory.context == queue.context && isOrdinary(record) &&
                    (memory.flags & unstagedFlags) == 0 && request.transfer.liesIn(memory) &&
                    (queue.properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0 &&
                    noUserEvents();
  if (!safe || !liesOn(queue.deviceHandle, memory)) return std::nullopt;
  Stager& stager = *context->stager;
  const auto turn = stager.turnFor(queue.deviceHandle, request.transfer.direction, record.bytes);
  if ((!turn.staged && !turn.timed) || !waitedForEarlier(request)) return std::nullopt;
  const auto staged = [&] {
    const std::unique_lock alone(queue.gate, std::try_to_lock);
    const bool done =
        alone && noUserEvents() && stager.carryOut(request, queue.deviceHandle, record);
    return done ? std::optional(CL_SUCCESS) : std::nullopt;
  };
  const auto start = std::chrono::steady_clock::now();
  const std::optional<cl_int> error = turn.staged ? staged() : unstaged();
  if (turn.timed && error == CL_SUCCESS)
    stager.race().record(turn, std::chrono::steady_clock::now() - start);
  return error;
}

cl_mem stageCreation(cl_context handle, cl_mem_flags flags, const void* host,
                     const std::function<cl_mem(cl_mem_flags)>& bare, format::Call& record) {
  // With no other flag, a driver might report READ_WRITE where it would have reported none.
  const bool copies = (flags & CL_MEM_COPY_HOST_PTR) != 0 && flags != CL_MEM_COPY_HOST_PTR;
  if (stagingMode() == StagingMode::off || !copies) return nullptr;
  const auto context = objects().contexts.find(handle);
  // With several devices, only the driver knows which will need the data.
  if (!context || context->devices.size() != 1 ||
      (flags & (unstagedFlags | CL_MEM_ALLOC_HOST_PTR)) != 0 || !isOrdinary(record)) {
    return nullptr;
  }
  cl_device_id device = context->devices.front();
  // An image's size is known only once it is made.
  if (record.bytes != 0 && !suits(device, record.bytes)) return nullptr;
  cl_mem made = bare(flags & ~cl_mem_flags{CL_MEM_COPY_HOST_PTR});
  if (made == nullptr) return nullptr;
  const auto memory = addMemory(made);
  memory->hiddenFlags = CL_MEM_COPY_HOST_PTR;
  Transfer whole{Direction::up,
                 Transfer::Form::linear,
                 made,
                 {},
                 {memory->bytes, 1, 1},
                 0,
                 {bytesAt(host), memory->bytes, 1}};
  if (memory->pixelBytes != 0) {
    whole.form = Transfer::Form::image;
    whole.region = memory->sides;
    whole.host = {bytesAt(host), memory->sides[0] * memory->pixelBytes, memory->sides[1]};
  }
  if (whole.liesIn(*memory) &&
      context->stager->turnFor(device, Direction::up, memory->bytes).staged &&
      context->stager->carryOut({whole}, device, record)) {
    record.deviceEnd = 0;
    return made;
  }
  objects().memories.release(made);
  driver().clReleaseMemObject(made);
  return nullptr;
}

}  // namespace clferry::layer
