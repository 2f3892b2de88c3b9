#pragma once

#include "core/base/statistics.hpp"
#include "core/run/run.hpp"

namespace clferry {

/// One case's rounds in an earlier and a later run on the same machine and device. Each has at
/// least two rounds, and a control for every one.
struct CaseTwice {
  const Case* spec = nullptr;
  std::array<const Record*, 2> records{};
};

/// What the machine's drift leaves of the ratio of a case's later time to its earlier one.
struct Undrifted {
  Interval<double> interval;
  double machine = 1;  ///< The part of the ratio that is put down to the machine.
  double control = 1;  ///< The ratio of the control's times.
};

/// Holds the case at `index` against the control and the cases around it, round by round.
Undrifted withoutDrift(std::span<const CaseTwice> cases, std::size_t index);

}  // namespace clferry
