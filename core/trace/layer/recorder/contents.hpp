#pragma once

#include "core/trace/layer/common/transfer.hpp"
#include "core/trace/layer/recorder/call.hpp"

// With Detail::contents, hashes of the bytes that a transfer carries and replaces. Nothing here
// waits, and the program's memory is read only during its call.
namespace clferry::layer::recorder {

/// Before the driver has the call.
void hashOnDevice(const Call& call, const TransferCall& wanted, const Memory& memory);
/// After the driver has taken it.
void hashOnHost(const Call& call, const TransferCall& done, const Memory& memory);

}  // namespace clferry::layer::recorder
