#pragma once

#include <span>

#include "core/run/catalog.hpp"

namespace clferry {

/// Throws InputError unless the frame is within the limits, and the device and the host have room
/// for each of the benchmarks with it. The message names a size or a pitch that all of them allow.
void checkFits(const Settings& settings, std::span<const BenchmarkInfo> benchmarks,
               const DeviceInfo& device, Bytes hostMemory);

}  // namespace clferry
