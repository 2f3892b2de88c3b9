#pragma once

#include "core/layer/recording/trace_writer.hpp"

// Commands' times, which can be read only once they have ended.
namespace clferry::layer {

/// Takes over a reference to the event, until its stamps are in the record.
void awaitStamps(cl_event event, format::Call& record);

/// Fills in the records of the commands that have ended. It waits for none.
void collectStamps();

/// In a new child, where the parent's events mean nothing.
void forgetStamps();

}  // namespace clferry::layer
