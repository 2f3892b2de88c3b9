#pragma once

#include <map>

#include "core/trace/figures/spans.hpp"
#include "core/trace/report.hpp"

namespace clferry::trace {

/// What the devices did at each moment, and so what the program's threads were waiting for.
class Activity {
 public:
  /// The trace must outlive it.
  explicit Activity(const Trace& trace);

  /// The time that was recorded.
  [[nodiscard]] Nanos wall() const { return wall_; }
  /// The moments that count for a part. No two parts share one.
  [[nodiscard]] const Spans& during(Part part) const { return parts_.at(part); }
  /// What a transfer took, without its wait for earlier commands.
  [[nodiscard]] Nanos movingTime(const Call& call) const;
  /// For first launches, by their places in the trace: when the driver prepared the kernel.
  [[nodiscard]] const std::map<std::size_t, Span>& preparations() const { return preparations_; }

 private:
  struct DeviceWork {
    Spans kernels;
    Spans transfers;
    Spans preparing;
    Spans any;
  };
  using Pieces = std::map<Part, std::vector<Span>>;

  void findPreparations();
  [[nodiscard]] DeviceWork workOf(std::uint32_t device) const;
  [[nodiscard]] const DeviceWork& workFor(const Call& call) const;
  void shareOut(const Call& call, Part ifIdle, Pieces& pieces) const;
  [[nodiscard]] Pieces piecesOfCalls() const;

  const Trace* trace_;
  Nanos wall_;
  std::map<std::size_t, Span> preparations_;
  std::vector<DeviceWork> work_;  ///< The first is that of all devices together.
  std::map<Part, Spans> parts_;
};

}  // namespace clferry::trace
