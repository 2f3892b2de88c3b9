#pragma once

#include "core/layer/recorder/call.hpp"

namespace clferry::layer::recorder {

/// Makes a queue with these properties, and with profiling if the driver allows that.
cl_command_queue makeQueue(const Call& call, const cl_queue_properties* asked,
                           const std::function<cl_command_queue(const cl_queue_properties*)>& make);

}  // namespace clferry::layer::recorder
