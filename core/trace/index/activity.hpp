#pragma once

#include <map>

#include "core/base/names.hpp"
#include "core/trace/index/index.hpp"

namespace clferry::trace {

/// The parts of the wall time.
enum class Part : std::uint8_t { host, building, allocating, moving, kernels, waiting };
constexpr auto namesOf(Part) {
  return names("host", "building", "allocating", "moving", "kernels", "waiting");
}

/// As the charts number them: grey, pink, orange, blue, green and sky blue.
constexpr std::uint8_t colourOf(Part part) {
  return std::array<std::uint8_t, 6>{6, 3, 1, 0, 2, 4}.at(static_cast<std::size_t>(part));
}

/// What a call's own work counts for, on the host or on the device.
Part partOf(const Call& call);

/// Some of a thread's time in a call.
struct Piece {
  Span span;
  Part part = Part::host;
  /// The transfer without which the program would not have spent it, if that is certain.
  Place transfer = nowhere;
};

/// What the program's threads were waiting for at each moment.
class Activity {
 public:
  /// The trace must outlive it.
  explicit Activity(const Trace& trace);

  [[nodiscard]] const Trace& trace() const { return index_.trace(); }
  [[nodiscard]] const Index& index() const { return index_; }
  /// The time that was recorded.
  [[nodiscard]] Nanos wall() const { return wall_; }
  /// The moments that count for a part. No two parts share one.
  [[nodiscard]] const Spans& during(Part part) const { return parts_.at(part); }

  /// The moments at which any device ran a kernel or a transfer.
  [[nodiscard]] Spans onDevices() const;

  /// Replaces `pieces` with the whole of a call's time, in order.
  void explain(std::size_t call, std::vector<Piece>& pieces) const;
  /// The moments at which the program was held up by these transfers, and by nothing else.
  [[nodiscard]] Spans heldUpBy(std::span<const std::size_t> transfers) const;
  /// What a transfer took, without its wait for earlier commands.
  [[nodiscard]] Nanos movingTime(std::size_t transfer) const { return movingTimes_[transfer]; }
  /// For first launches, by their places in the trace: when the driver prepared the kernel.
  [[nodiscard]] const std::map<std::size_t, Span>& preparations() const { return preparations_; }

 private:
  struct DeviceWork {
    Spans kernels;
    Spans transfers;
  };
  class Explainer;

  void findWork();
  void findPreparations();
  void shareOut();

  Index index_;
  Nanos wall_;
  std::vector<DeviceWork> work_;  ///< By device. The first is that of all together.
  std::map<std::size_t, Span> preparations_;
  std::map<Part, Spans> parts_;
  std::vector<Piece> ofTransfers_;  ///< By their transfers.
  std::vector<Nanos> movingTimes_;
};

}  // namespace clferry::trace
