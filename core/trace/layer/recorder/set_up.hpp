#pragma once

#include "core/trace/layer/recorder/call.hpp"

namespace clferry::layer::recorder {

using MakeQueue = std::function<cl_command_queue(const cl_queue_properties*, cl_int* error)>;

/// Makes a queue with these properties, and with profiling if the driver allows that.
cl_command_queue makeQueue(const Call& call, const cl_queue_properties* asked, cl_int* error,
                           const MakeQueue& make);

}  // namespace clferry::layer::recorder
