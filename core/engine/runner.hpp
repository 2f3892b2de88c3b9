#pragma once

#include <stop_token>
#include <thread>

#include "core/engine/benchmark.hpp"
#include "core/run/events.hpp"

namespace clferry {

/// Carries out an assignment on a thread of its own, and needs no Qt.
///
/// The sink is called on that thread, between timed spans. Every case gets a CaseFinished, and the
/// last event is RunFinished, also after a stop. The caller makes the RunStarted.
class Runner {
 public:
  Runner(Benchmarks benchmarks, Assignment assignment, std::stop_token stop, EventSink sink);

  /// Returns after RunFinished. The destructor waits too.
  void wait();

 private:
  std::jthread thread_;
};

}  // namespace clferry
