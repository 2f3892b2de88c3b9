#pragma once

#include "clferry/runner.hpp"
#include "core/run/events.hpp"

namespace clferry::v1 {

/// Throws InputError or NoDeviceError.
Assignment assignmentOf(const Request& request, const Catalog& catalog, const Inventory& inventory);

}  // namespace clferry::v1
