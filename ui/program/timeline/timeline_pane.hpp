#pragma once

#include "ui/program/timeline/timeline_view.hpp"

namespace clferry {

/// The timeline, under its zoom buttons and a line on the chosen call.
QWidget* paneAround(TimelineView* view);

}  // namespace clferry
