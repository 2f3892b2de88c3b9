#pragma once

#include "core/report/document.hpp"
#include "core/trace/report.hpp"

// What is said of a trace. A baseline may be null.
namespace clferry::trace {

/// Each finding, whose subject is a call that shows it; then the runs with fixes.
report::Document findingsOf(const Report& figures);

/// The bar in letters, the verdict, the findings and the largest totals.
report::Document summaryOf(const Report& figures, const Report* baseline);

/// How many lines a page that stands alone reports on.
inline constexpr std::size_t mostLinesReported = 20;

struct Pictures {
  report::Picture bar;
  report::Document timeline;
  report::Document source{};  ///< Quoted from the user's files.
};

/// All of it, to stand alone. With no pictures, the bar is in letters.
report::Document documentOf(const Trace& trace, const Report& figures, const Report* baseline,
                            std::optional<Pictures> pictures = {});

}  // namespace clferry::trace
