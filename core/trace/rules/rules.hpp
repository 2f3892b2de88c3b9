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

inline constexpr std::size_t fewestRepeats = 3;

/// What is left of `traced` after `times` steps of a route, and at least nothing.
Millis savingAgainst(Millis traced, const Estimate& route, std::size_t times);

struct Proposal {
  std::string change{};  ///< "Reusing buffers"
  std::string cause{};
  std::string mend{};
  Places calls{};  ///< The site of most of their time is named.
  Spans time{};    ///< The moments that the saving comes out of.
  std::optional<Millis> saving{};
  bool upperBound = false;
  bool ofHostTime = false;     ///< Some of its time is the host's own, between calls.
  bool inAnyLibrary = false;   ///< Its mend can be followed whichever library makes the calls.
  std::optional<Line> line{};  ///< Where that is not the line of its calls.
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
std::optional<Proposal> waitEachLaunch(Evidence& evidence);
std::optional<Proposal> bakedConstant(Evidence& evidence);
std::optional<Proposal> kernelPerLaunch(Evidence& evidence);
std::optional<Proposal> tinyLaunches(Evidence& evidence);
std::optional<Proposal> setUpInLoop(Evidence& evidence);
std::optional<Proposal> hostFallback(Evidence& evidence);
std::optional<Proposal> elementwiseChain(Evidence& evidence);
std::optional<Proposal> coldPages(Evidence& evidence);
std::optional<Proposal> hostBound(Evidence& evidence);

/// Transfers of one direction, kind and device, whose sizes are within a factor of two.
struct Batch {
  Places calls;
  Bytes bytes = 0;               ///< Of one, on average.
  Frames frames = Frames::same;  ///< Different, if their places are more than a cache holds.
  Millis heldUp{};               ///< A transfer that is hidden behind other work costs nothing.
};

/// The batches of the transfers that `wanted` picks, but for those too short to be worth measuring.
std::vector<Batch> batchesOf(Evidence& evidence, bool (*wanted)(const Call&, const Device&));

/// How long these transfers would have held the program up, had it not been traced. On a GPU, the
/// profiling that the layer turns on can double a small transfer's time, so that is measured and
/// taken out. Until it has been, more than its usual cost is.
Millis untracedTimeOf(Evidence& evidence, const Places& transfers);

/// Whether the host may write to the object that the call makes.
bool hostMayWrite(const Call& making);

/// Less than this is lost in the difference between two runs of a program, or of its loop.
bool matters(const Evidence& evidence, Millis time);
/// Whether so much of the program's time could make a finding, together with others like it.
bool worthMeasuring(const Evidence& evidence, Millis time);
/// "200 transfers with 3.1 GiB in all"
std::string describeCalls(const Trace& trace, std::span<const std::size_t> calls,
                          std::string_view noun);

}  // namespace clferry::trace
