#include "core/trace/layer/fixes/pool/payoff.hpp"

#include <bit>
#include <optional>

#include "core/trace/layer/common/trace_writer.hpp"
#include "core/trace/layer/thresholds.hpp"

namespace clferry::layer::pool {
namespace {

/// A larger object is judged by one of this size.
constexpr Bytes largestTimed = Bytes{48} << 20;

Kind timedFor(const Object& object) {
  Kind kind = object.kind;
  kind.flags &= ~cl_mem_flags{CL_MEM_COPY_HOST_PTR};
  std::size_t& longest = *std::ranges::max_element(kind.sides);
  longest = std::max<std::size_t>(longest / ((object.bytes - 1) / largestTimed + 1),
                                  std::min<std::size_t>(longest, 2));
  return kind;
}

Owned<cl_mem> newObject(const Kind& kind) {
  const cl_image_format format{kind.order, kind.channel};
  cl_image_desc shape{};
  shape.image_type = kind.type;
  std::tie(shape.image_width, shape.image_height, shape.image_depth) = std::tuple_cat(kind.sides);
  return own(
      kind.isImage()
          ? driver().clCreateImage(kind.context, kind.flags, &format, &shape, nullptr, nullptr)
          : driver().clCreateBuffer(kind.context, kind.flags, kind.sides[0], nullptr, nullptr),
      driver().clReleaseMemObject);
}

/// Nanoseconds to zero the object, or if there is none to make, zero and release one. A CPU's
/// threads may be busy with the program's kernels, so there the wait for them does not count.
std::optional<std::uint64_t> timeOfUse(const Kind& kind, cl_command_queue queue, bool onCpu,
                                       Owned<cl_mem> object) {
  const std::uint64_t start = now();
  if (!object) object = newObject(kind);
  cl_event made = nullptr;
  if (!object || kind.enqueueZeroes(queue, object.get(), &made) != CL_SUCCESS) return std::nullopt;
  Owned<cl_event> event = own(made, driver().clReleaseEvent);
  const std::uint64_t enqueued = now();
  if (driver().clFinish(queue) != CL_SUCCESS) return std::nullopt;
  const std::uint64_t finished = now();
  const auto stamp = [&](cl_profiling_info which) {
    return infoOf<cl_ulong>(driver().clGetEventProfilingInfo, made, which);
  };
  const std::uint64_t work =
      onCpu ? stamp(CL_PROFILING_COMMAND_END) - stamp(CL_PROFILING_COMMAND_START)
            : finished - enqueued;
  event.reset();
  object.reset();
  return enqueued - start + work + (now() - finished);
}

/// A reused object is written twice, with zeroes and then by the program, and a new one once. On a
/// CPU both writes take the program's time. Elsewhere most of a use's time is the wait for it.
bool reuseIsFaster(const Kind& kind, cl_device_id device, bool onCpu) {
  const double leastRatio = onCpu ? 2.5 : 1.5;
  constexpr std::uint64_t enough = 60'000'000;
  const auto queue = own(driver().clCreateCommandQueue(
                             kind.context, device, onCpu ? CL_QUEUE_PROFILING_ENABLE : 0, nullptr),
                         driver().clReleaseCommandQueue);
  const Owned<cl_mem> kept = queue ? newObject(kind) : nullptr;
  if (!kept || !timeOfUse(kind, queue.get(), onCpu, kept)) return false;
  std::uint64_t fresh = UINT64_MAX;
  std::uint64_t reused = UINT64_MAX;
  const std::uint64_t start = now();
  for (int round = 0; round < 6 && (round < 2 || now() - start < enough); ++round) {
    const auto ofNew = isExiting() ? std::nullopt : timeOfUse(kind, queue.get(), onCpu, nullptr);
    const auto ofKept = ofNew ? timeOfUse(kind, queue.get(), onCpu, kept) : std::nullopt;
    if (!ofKept) return false;
    fresh = std::min(fresh, *ofNew);
    reused = std::min(reused, *ofKept);
  }
  return static_cast<double>(fresh) > leastRatio * static_cast<double>(reused);
}

}  // namespace

bool Payoff::gainsWith(const Object& object, cl_device_id device, bool onCpu) {
  if (onCpu && object.bytes < trace::smallestPooledOnCpu) return false;
  const Kind kind = timedFor(object);
  std::shared_ptr<std::atomic<bool>> gains;
  {
    const Lock lock;
    Class& own = classes_[{std::bit_floor(std::min(object.bytes, largestTimed)), kind.type,
                           kind.flags & CL_MEM_ALLOC_HOST_PTR}];
    // The program's own commands can hide a GPU's gain, so a no is checked ever more seldom. On a
    // CPU the timing itself slows the program.
    const std::size_t releases = ++own.releases;
    const bool isDue = onCpu ? releases == 6
                             : std::has_single_bit(releases) && std::countr_zero(releases) % 2 == 1;
    if (*own.gains || !isDue) return *own.gains;
    gains = own.gains;
  }
  driver().clRetainContext(kind.context);
  onOwnThread([kind, device, onCpu, gains] {
    if (reuseIsFaster(kind, device, onCpu)) *gains = isAwake() = true;
    driver().clReleaseContext(kind.context);
  });
  return false;
}

}  // namespace clferry::layer::pool
