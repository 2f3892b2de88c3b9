#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/trace/figures/evidence.hpp"

// Each rule reads the evidence, and says what it would change. `findingsOf` keeps those that
// matter.
namespace clferry::trace {

/// Calls, by their places in the trace.
using Places = std::vector<std::size_t>;

/// A smaller transfer costs more for its call than for its bytes.
inline constexpr Bytes smallestFrame = Bytes{256} << 10;
inline constexpr std::size_t fewestRepeats = 3;

/// What a change saves, with the 95% interval of the routes that it rests on.
struct Saving {
  Millis time{};
  Interval<Millis> interval{};

  /// Of a figure that is no estimate.
  static Saving exactly(Millis time) { return {time, {time, time}}; }
  /// What is left of `traced` after `times` steps of a route, and at least nothing.
  static Saving against(Millis traced, const Estimate& route, double times);
  Saving& operator+=(const Saving& more);
  [[nodiscard]] Saving times(double factor) const;
};

struct Proposal {
  std::string change{};  ///< "Reusing buffers"
  std::string cause{};
  std::string mend{};
  Places calls{};  ///< The site of most of their time is named.
  Spans time{};    ///< The moments that the saving comes out of.
  std::optional<Saving> saving{};
  bool upperBound = false;
};

std::optional<Proposal> pageableTransfer(Evidence& evidence);
std::optional<Proposal> copyOnSharedMemory(Evidence& evidence);
std::optional<Proposal> lostZeroCopy(Evidence& evidence);
std::optional<Proposal> allocationInLoop(Evidence& evidence);
std::optional<Proposal> smallTransfers(Evidence& evidence);
std::optional<Proposal> buildInLoop(Evidence& evidence);
std::optional<Proposal> repeatedUpload(Evidence& evidence);
std::optional<Proposal> bounce(Evidence& evidence);
std::optional<Proposal> noOverlap(Evidence& evidence);
std::optional<Proposal> poorWorkGroup(Evidence& evidence);

/// Transfers of one direction, kind and device, whose sizes are within a factor of two.
struct Batch {
  Places calls;
  Bytes bytes = 0;               ///< Of one, on average.
  Frames frames = Frames::same;  ///< Different, if their places are more than a cache holds.
  Millis moving{};
  Millis heldUp{};  ///< How much of that the program waited for.
};

/// The batches of the transfers that `wanted` picks, but for those too short to be worth measuring.
std::vector<Batch> batchesOf(const Evidence& evidence, bool (*wanted)(const Call&, const Device&));

/// The moments at which the program waited for these transfers.
Spans waitsFor(const Evidence& evidence, std::span<const std::size_t> transfers);
/// How long that was. A transfer that is hidden behind other work costs nothing.
Millis heldUpBy(const Evidence& evidence, std::span<const std::size_t> transfers);

/// Less than this is lost in the difference between two runs of a program.
bool matters(const Evidence& evidence, Millis time);
/// Whether so much of the program's time could make a finding, together with others like it.
bool worthMeasuring(const Evidence& evidence, Millis time);
/// "200 transfers with 3.1 GiB in all"
std::string describeCalls(const Trace& trace, std::span<const std::size_t> calls,
                          std::string_view noun);

}  // namespace clferry::trace
