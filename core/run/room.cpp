#include "core/run/room.hpp"

#include <fmt/format.h>

#include "core/base/errors.hpp"
#include "core/base/limits.hpp"

namespace clferry {
namespace {

/// The bytes that one frame may take, and what says so.
using Room = std::pair<Bytes, std::string>;

Room roomFor(Shape shape, std::span<const BenchmarkInfo> benchmarks, const DeviceInfo& device,
             Bytes hostMemory) {
  Bytes onDevice = 2;
  Bytes onHost = limits::framesInMemory;
  // Where one benchmark can serve the volume, each of the others says for itself what it lacks.
  Bytes parts = 1;
  for (const BenchmarkInfo& benchmark : benchmarks) {
    if (benchmark.carriesSlabs(shape)) parts = shape.size.depth;
    const Bytes streamed =
        benchmark.path == Path::stream && !shape.size.isVolume() ? framesInStream(shape) : 0;
    onDevice = std::max(onDevice, benchmark.framesOnDevice + streamed);
    onHost = std::max(onHost, limits::framesInMemory + 2 * streamed);
  }
  const char* way =
      shape.size.isVolume() ? " (stream/* and a round trip's advice send a volume in slabs)" : "";
  return std::min({
      Room(limits::frameBytes,
           fmt::format("clferry has a limit of {}", formatBytes(limits::frameBytes))),
      Room(device.maxAllocation * parts, fmt::format("the device allocates at most {} at once{}",
                                                     formatBytes(device.maxAllocation), way)),
      Room(device.globalMemory / onDevice * parts,
           fmt::format("a case needs {} frames in the device's {}{}", onDevice,
                       formatBytes(device.globalMemory), way)),
      Room(hostMemory / onHost,
           fmt::format("a run needs {} frames in the host's {}", onHost, formatBytes(hostMemory))),
  });
}

}  // namespace

void checkFits(const Settings& settings, std::span<const BenchmarkInfo> benchmarks,
               const DeviceInfo& device, Bytes hostMemory) {
  const Shape shape = settings.shape;
  checkLimits(
      {shape.size, PixelType::u8});  // Its sides: the limit on its bytes is part of the room.
  const auto [room, limit] = roomFor(shape, benchmarks, device, hostMemory);
  const Bytes size = settings[setting::pitch].value_or(shape.rowBytes()) * shape.size.rows();
  if (size <= room) return;
  if (settings[setting::pitch]) {
    const Bytes step = bytesPerPixel(shape.pixel);
    throw InputError(fmt::format(
        "a {} frame with this pitch takes {}, but {}; the largest pitch that fits is {}",
        describe(shape), formatBytes(size), limit, room / shape.size.rows() / step * step));
  }
  // A stream of smaller frames has more of them, which may leave each less room.
  const std::uint32_t side = largestSquare(room, shape.pixel);
  const Bytes roomThen = roomFor({{side, side}, shape.pixel}, benchmarks, device, hostMemory).first;
  throw InputError(fmt::format("a {} frame takes {}, but {}; {}", describe(shape),
                               formatBytes(size), limit,
                               whatFits(shape.size.isVolume() ? room : roomThen, shape)));
}

}  // namespace clferry
