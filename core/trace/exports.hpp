#pragma once

#include "core/trace/report.hpp"

class QIODevice;

namespace clferry::trace {

/// `baseline` may be null.
void writeJson(QIODevice& out, const Report& report, const Report* baseline);
void writeCsv(QIODevice& out, const Report& report, const Report* baseline);
/// The timeline, for chrome://tracing and Perfetto.
void writeChromeTrace(QIODevice& out, const Index& index);

}  // namespace clferry::trace
