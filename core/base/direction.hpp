#pragma once

#include <cstdint>

namespace clferry {

/// Of a transfer: up is from the host to the device.
enum class Direction : std::uint8_t { up, down };

}  // namespace clferry
