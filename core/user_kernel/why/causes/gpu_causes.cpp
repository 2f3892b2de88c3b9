// Each rule asks both that a line is far from its best, and that this is a fair part of the kernel.

#include <fmt/format.h>

#include "core/analysis/findings/access_words.hpp"
#include "core/base/wording.hpp"
#include "core/user_kernel/why/causes/evidence.hpp"

namespace clferry::user {
namespace {

constexpr double fairPart = 0.2;
constexpr double slotsOfASector = 4;
constexpr double slotsOfAPass = 2;
constexpr double slotsOfAnAtomic = 8;
constexpr double slotsOfADouble = 32;

/// A stride of two, or a row that starts within a sector, is no fault.
void scatteredAccess(const Evidence& launch, KernelCauses& causes) {
  for (const AccessCounts& each : launch.counts.accesses) {
    const std::uint64_t excess = each.cost - each.ideal;
    if (each.space != Space::global || each.kind == AccessKind::atomic ||
        ratioOf(each.cost, each.ideal) < 2.5 || ratioOf(excess, each.requests) < 5 ||
        ratioOf(excess, launch.sum(Space::global, &AccessCounts::cost)) < fairPart / 2)
      continue;
    std::string where = "scattered places";
    std::string next = "Order the data, or the work, so that neighbours touch neighbouring places.";
    std::string sketch;
    if (launch.turnsTheFrame(each)) {
      where = "a column";
      next = turnTileOnGpu;
      sketch = whyResource("tile.cl");
    } else if (launch.isRows(each.stride)) {
      where = "a column";
      next = "Let get_global_id(0) count along a row, so that neighbours lie side by side.";
    } else if (each.stride != 0) {
      where = fmt::format("at steps of {}", formatBytes(static_cast<Bytes>(std::abs(each.stride))));
      next =
          "Give neighbours neighbouring elements: keep each field in an array of its own, load a "
          "vector at once, or let a loop step by the size of the range.";
    }
    causes.push_back({CauseKind::scatteredAccess, each.at,
                      fmt::format("{} {}: {}.", lineDoes(each), where,
                                  piecesTouched(roundedRatio(each.cost, each.requests),
                                                roundedRatio(each.ideal, each.requests),
                                                roundedRatio(each.accesses, each.requests))),
                      next, slotsOfASector * static_cast<double>(excess), each, sketch});
  }
}

/// Two rows of a padded tile overlap in a bank or two, and that is no fault.
void bankConflict(const Evidence& launch, KernelCauses& causes) {
  for (const AccessCounts& each : launch.counts.accesses) {
    const std::uint64_t excess = each.cost - each.ideal;
    const bool mostAreCrowded = ratioOf(each.crowded, each.words) >= 0.75;
    if (each.space != Space::local || ratioOf(each.cost, each.ideal) < (mostAreCrowded ? 1.9 : 3) ||
        ratioOf(excess, launch.sum(Space::local, &AccessCounts::cost)) < fairPart / 2)
      continue;
    const bool column = std::cmp_greater_equal(std::abs(each.stride), 8 * each.usual.bytes);
    const std::uint64_t passes = roundedRatio(each.cost, each.requests);
    causes.push_back(
        {CauseKind::bankConflict, each.at,
         fmt::format("{} {} '{}': neighbours meet in the same banks of local memory, and take {} "
                     "passes where {} would do.",
                     lineDoes(each), column ? "a column of" : "with gaps in", each.buffer, passes,
                     roundedRatio(each.ideal, each.requests)),
         column ? "Make each row of the array one element longer, as in [16][17], so that a column "
                  "runs through different banks."
                : "Let neighbours touch neighbouring elements, or step by an odd number.",
         slotsOfAPass * static_cast<double>(excess), each});
  }
}

/// The caches serve a small stencil or a small table as well as local memory would.
void repeatedRead(const Evidence& launch, KernelCauses& causes) {
  constexpr double smallStencil = 12;
  constexpr double smallTable = 128;
  for (const BufferCounts& buffer : launch.counts.buffers) {
    const AccessCounts* access = launch.busiest(buffer, AccessKind::load);
    const double times = ratioOf(buffer.reads, buffer.placesRead);
    const bool table = ratioOf(buffer.placesRead, launch.counts.sampledGroups) < smallTable &&
                       ratioOf(buffer.broadcastReads, buffer.reads) > 0.9;
    if (buffer.space != Space::global || access == nullptr || table || times < 4 ||
        launch.perItem(buffer.reads) < smallStencil)
      continue;
    causes.push_back(
        {CauseKind::repeatedRead, access->at,
         fmt::format("{} the same values again and again: a group reads each value of '{}' {:.0f} "
                     "times from global memory.",
                     lineDoes(*access), buffer.name, times),
         "Copy the group's part into local memory once, or give each work-item several pixels "
         "that share their reads.",
         slotsOfASector * ratioOf(buffer.reads - buffer.placesRead, model::neighbours), *access});
  }
}

/// Some neighbours must sit out the last steps between barriers, as in a reduction.
void divergence(const Evidence& launch, KernelCauses& causes) {
  const double fewestSlots = launch.counts.barriers > 0 ? 64 : 12;
  for (const LineCounts& each : launch.counts.lines) {
    const double lost = ratioOf(each.waits, model::neighbours);
    const double share = ratioOf(each.waits, model::neighbours * launch.slots());
    if (share < fairPart || lost < fewestSlots * static_cast<double>(launch.setsOfNeighbours()))
      continue;
    causes.push_back(
        {CauseKind::divergence, each.at,
         fmt::format("Line {} sends neighbours different ways: they go in step, so they wait for "
                     "each other for {} of the kernel's time.",
                     each.at.line, formatPercent(share)),
         "Give 32 neighbours the same branch and the same number of turns: decide by the group "
         "or the row, or sort the work first.",
         lost});
  }
}

/// A group that has added up its own part first updates each address only once.
void contendedAtomic(const Evidence& launch, KernelCauses& causes) {
  const bool addsUpFirst = launch.sum(Space::local, &AccessCounts::accesses) > 0;
  for (const BufferCounts& buffer : launch.counts.buffers) {
    const AccessCounts* access = launch.busiest(buffer, AccessKind::atomic);
    const double inGroup = ratioOf(buffer.atomics, buffer.placesUpdated);
    const double inSample = ratioOf(buffer.atomics, buffer.placesUpdatedInSample);
    if (buffer.space != Space::global || access == nullptr ||
        launch.perItem(buffer.atomics) < 0.1 || (inGroup < 4 && (addsUpFirst || inSample < 8)))
      continue;
    causes.push_back(
        {CauseKind::contendedAtomic, access->at,
         fmt::format("Line {} makes work-items queue: in the sample alone, {} atomic updates go to "
                     "{} of '{}'.",
                     access->at.line, formatCount(buffer.atomics),
                     countOf(buffer.placesUpdatedInSample, "place"), buffer.name),
         "Add up in local memory first, and let each group update global memory once.",
         slotsOfAnAtomic * static_cast<double>(buffer.atomics - buffer.placesUpdatedInSample),
         *access});
  }
}

void doublePrecision(const Evidence& launch, KernelCauses& causes) {
  if (launch.facts.meansDoubles) return;
  for (const LineCounts& each : launch.counts.lines) {
    if (launch.perItem(each.doubleOperations) < 0.25) continue;
    causes.push_back(
        {CauseKind::doublePrecision, each.at,
         fmt::format("Line {} computes in double, though the kernel's data has no doubles: most "
                     "GPUs are 2 to 64 times as slow at that.",
                     each.at.line),
         "Write 0.5f for 0.5 and M_PI_F for M_PI, and keep the variables float.",
         slotsOfADouble * ratioOf(each.doubleOperations, model::neighbours)});
  }
}

void tooLittleWork(const Evidence& launch, KernelCauses& causes) {
  constexpr std::uint64_t fillsAGpu = 16'384;
  const std::uint64_t share = launch.facts.elements / launch.items();
  const auto add = [&](const std::string& text, std::string next, double idle) {
    causes.push_back({CauseKind::tooLittleWork, launch.counts.kernel,
                      fmt::format("The kernel at line {} {}.", launch.counts.kernel.line, text),
                      std::move(next), idle * static_cast<double>(launch.slots())});
  };
  if (launch.counts.idleInside && !launch.counts.accesses.empty()) {
    return add("leaves most of its work-items idle: those inside the range touch no memory",
               "Share the work among all of them, or launch only those that have some.",
               ratioOf(launch.counts.sampledGroups, 1));
  }
  if (launch.items() < 1024 || (launch.items() < fillsAGpu && share >= 32)) {
    return add(fmt::format("has only {}, and a GPU needs tens of thousands to be busy",
                           countOf(launch.items(), "work-item")),
               share > 1 ? fmt::format("Each has about {} elements. Launch a work-item for each "
                                       "element, or for every few.",
                                       formatCount(share))
                         : "Give one launch more data, such as several frames.",
               ratioOf(fillsAGpu, launch.items()));
  }
  if (2 * launch.groupItems() <= model::neighbours) {
    return add(fmt::format("has groups of {}, which leave most of 32 places empty",
                           countOf(launch.groupItems(), "work-item")),
               "Use groups of 64 to 256 work-items.",
               ratioOf(model::neighbours, launch.groupItems()) - 1);
  }
  const double bytes = launch.perItem(launch.sum(Space::global, &AccessCounts::bytes));
  if (launch.items() >= 64 * fillsAGpu && bytes > 0 && bytes <= 2 &&
      launch.counts.imageAccesses + launch.counts.barriers == 0 &&
      ratioOf(launch.slots(), launch.setsOfNeighbours()) < 32) {
    add(fmt::format("moves only {:.0f} bytes for each work-item, so starting them is most of its "
                    "work",
                    bytes),
        "Give each work-item 4 to 16 pixels, as a vector.", 1);
  }
}

}  // namespace

std::vector<KernelCause> causesOnGpu(std::span<const LaunchCounts> launches,
                                     const KernelFacts& facts) {
  constexpr std::array rules{scatteredAccess, bankConflict,    repeatedRead, divergence,
                             contendedAtomic, doublePrecision, tooLittleWork};
  return applyRules(rules, launches, facts);
}

}  // namespace clferry::user
