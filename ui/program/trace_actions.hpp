#pragma once

#include <QMenu>

#include "ui/program/trace_store.hpp"
#include "ui/session/session.hpp"

namespace clferry {

/// Fills the Program page's part of the File menu: opening, comparing, saving and exporting.
void addTraceActions(QMenu& menu, Session& session, TraceStore& store);

}  // namespace clferry
