#pragma once

#include "core/trace/index/activity.hpp"
#include "core/trace/loop/steps.hpp"

namespace clferry::trace {

/// How often one step is taken, and how fast.
struct Pace {
  std::vector<Place> calls;
  /// From when the devices had done all the work up to its first call, to the same for its last.
  /// A host that runs ahead of them says nothing of the pace.
  Span span{};
  Spans typical{};             ///< The middle half of the stretches between its calls, by length.
  std::size_t inTypical = 0;   ///< How many of its calls those hold.
  bool onIdleThreads = false;  ///< Its threads give the devices under a tenth of their work.

  [[nodiscard]] Millis period() const {
    return Millis(typical.length()) / static_cast<double>(inTypical);
  }
};

/// Of the steps that are taken three times or more.
std::vector<Pace> pacesOf(const Index& index, const std::vector<Step>& steps);

/// When the call had returned and its command had ended.
Nanos endOfWork(const Index& index, std::size_t call);

}  // namespace clferry::trace
