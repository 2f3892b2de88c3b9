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
        activity(trace),
        report(reportOf(activity)),
        lanes(lanesOf(activity)) {}
  Q_DISABLE_COPY_MOVE(OpenTrace)

  QString file;
  trace::Trace trace;
  trace::Activity activity;
  trace::Report report;
  std::vector<Lane> lanes;
};

}  // namespace clferry
