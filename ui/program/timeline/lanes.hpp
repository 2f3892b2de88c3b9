#pragma once

#include "core/trace/index/activity.hpp"
#include "ui/charts/timeline.hpp"

namespace clferry {

/// The same in the bar and in the timeline, on light ground and on dark.
QColor partColour(trace::Part part);

/// Each thread that made a call, then each queue that did a command, then the driver's threads that
/// made calls in callbacks. None is empty.
std::vector<Lane> lanesOf(const trace::Activity& activity);

}  // namespace clferry
