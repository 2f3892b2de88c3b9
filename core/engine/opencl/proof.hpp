#pragma once

#include "core/base/device.hpp"

namespace clferry {

/// Builds a small kernel that no cache can have, runs it and checks its result. Throws the cause
/// if any of that fails.
void proveDevice(const DeviceInfo& info);

}  // namespace clferry
