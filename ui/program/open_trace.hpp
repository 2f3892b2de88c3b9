#pragma once

#include <QString>

#include "core/trace/report.hpp"
#include "core/trace/trace_file.hpp"
#include "ui/program/timeline/lanes.hpp"

namespace clferry {

/// A trace, and all that the page shows of it. Making one can take seconds.
struct OpenTrace {
  /// Throws InputError.
  explicit OpenTrace(QString path)
      : file(std::move(path)),
        trace(trace::readTrace(file)),
        report(reportOf(trace)),
        lanes(lanesOf(trace)) {}

  QString file;
  trace::Trace trace;
  trace::Report report;
  std::vector<CallLane> lanes;
};

}  // namespace clferry
