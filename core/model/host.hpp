#pragma once

#include "core/model/device.hpp"

// What clferry asks of Linux about the computer that it runs on.
namespace clferry {

/// The cores that this process may run on, which can be fewer than the machine's.
std::uint32_t usableCores();

Bytes pageSize();

MachineInfo thisMachine();

}  // namespace clferry
