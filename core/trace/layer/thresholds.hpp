#pragma once

#include "core/base/units.hpp"

// Below these a fix never acts, so clferry neither names it nor tries it there.
namespace clferry::trace {

/// With fewer, the threads of a staged transfer cannot beat the driver's one.
inline constexpr std::uint32_t fewestCoresForStaging = 4;

/// The C library keeps smaller blocks for the program's thread by itself, but not for the layer's.
inline constexpr Bytes smallestPooledOnCpu = Bytes{32} << 20;

}  // namespace clferry::trace
