#include "core/base/system/room.hpp"

#include <fmt/format.h>

#include "core/base/errors.hpp"
#include "core/base/system/host.hpp"

namespace clferry {

void checkRoomFor(Shape shape, std::uint64_t frames) {
  checkLimits(shape);
  static const Bytes memory = thisMachine().memory;
  if (shape.bytes() <= memory / frames) return;
  throw InputError(fmt::format("a {} frame takes {}, but {} of them must fit in the host's {}; {}",
                               describe(shape), formatBytes(shape.bytes()), frames,
                               formatBytes(memory), whatFits(memory / frames, shape)));
}

}  // namespace clferry
