#pragma once

#include <string>

#include "core/base/device.hpp"

namespace clferry {

/// One line on why a kernel did not build on the device, given the driver's log.
std::string whyNotBuilt(const DeviceInfo& device, const std::string& log);

}  // namespace clferry
