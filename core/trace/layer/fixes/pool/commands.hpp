#pragma once

#include "core/trace/layer/common/handles.hpp"
#include "core/trace/layer/fixes/pool/object.hpp"

namespace clferry::layer::pool {

/// Those that the program holds. A sub-buffer, or an image on a buffer, has its parent's.
using Objects = Handles<cl_mem, std::shared_ptr<Object>>;

/// Notes which commands use each object and when they are done, and zeroes a reused object before
/// its first.
void followCommands(Table& table);

/// False once the program may use objects in ways that the layer cannot see.
bool seesAllCommands();

}  // namespace clferry::layer::pool
