#pragma once

#include <cstdint>

#include <sched.h>

namespace clferry {

/// The cores that this process may run on, which can be fewer than the machine's.
inline std::uint32_t usableCores() {
  cpu_set_t cores{};
  if (sched_getaffinity(0, sizeof cores, &cores) != 0) return 1;
  return static_cast<std::uint32_t>(CPU_COUNT(&cores));
}

}  // namespace clferry
