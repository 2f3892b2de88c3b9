// A CPU gives each group to one core, which runs its work-items one after another.

#include <fmt/format.h>

#include "core/analysis/findings/access_words.hpp"
#include "core/base/wording.hpp"
#include "core/user_kernel/why/causes/evidence.hpp"

namespace clferry::user {
namespace {

/// Over the whole buffer, since several lines may each take a part of one cache line.
bool wastesCacheLines(const AccessCounts& access, const Evidence& launch) {
  const auto buffer = std::ranges::find(launch.counts.buffers, access.buffer, &BufferCounts::name);
  std::uint64_t fetched = 0;
  for (const AccessCounts& each : launch.counts.accesses)
    fetched += each.buffer == access.buffer ? each.fetchedLines : 0;
  return ratioOf(fetched * model::cacheLineBytes, buffer->usedBytes) >= 3.5 &&
         ratioOf(access.fetchedLines * model::cacheLineBytes, access.usedBytes) >= 3.5 &&
         ratioOf(access.fetchedLines, access.accesses) >= 0.2;
}

/// Where neighbours lie side by side, the compiler can make vectors across them.
bool jumpsFar(const AccessCounts& access) {
  return ratioOf(access.jumps * model::cacheLineBytes, access.bytes) >= 4 &&
         ratioOf(access.cost, access.ideal) >= 1.9 && access.step != 0 &&
         2 * access.jumps > access.accesses;
}

std::string storeWholeLines() {
  return fmt::format(
      "{} That takes two edits: make this the kernel's body, and copy the range from its first "
      "line into the .toml file.",
      storeLinesOnCpu);
}

void mend(KernelCause& cause, const Evidence& launch) {
  const AccessCounts& access = cause.access.value();
  if (launch.turnsTheFrame(access)) {
    cause.next = storeWholeLines();
    cause.sketch = whyResource("line.cl");
  } else if (launch.isRows(access.stride)) {
    cause.next = "Let get_global_id(0) count along a row, so that one access follows another.";
  } else if (access.step != 0 && ratioOf(access.cost, access.ideal) < 1.9) {
    cause.next =
        "A CPU runs each work-item's whole loop before the next one's. Launch a work-item for "
        "each element, or give each a part that lies in one piece.";
  } else {
    cause.next = "Order the data so that what is used together lies together.";
  }
}

void distantAccess(const Evidence& launch, KernelCauses& causes) {
  for (const AccessCounts& each : launch.counts.accesses) {
    if (each.space != Space::global || each.kind == AccessKind::atomic ||
        ratioOf(each.fetchedLines, launch.sum(Space::global, &AccessCounts::fetchedLines)) < 0.15)
      continue;
    const bool wastes = wastesCacheLines(each, launch);
    if (!wastes && !jumpsFar(each)) continue;
    const std::string distance = formatBytes(static_cast<Bytes>(std::abs(each.step)));
    std::string where = each.step == 0 ? "scattered places" : "at steps of " + distance;
    if (launch.isRows(each.stride)) where = "a column";
    const std::string cost =
        wastes
            ? fmt::format("it fetches {} cache lines for each one's worth that it uses",
                          roundedRatio(each.fetchedLines * model::cacheLineBytes, each.usedBytes))
            : jumpsEachTime(distance);
    causes.push_back({wastes ? CauseKind::wastedCacheLines : CauseKind::longStride, each.at,
                      fmt::format("{} {}: {}.", lineDoes(each), where, cost), "",
                      static_cast<double>(std::max(each.fetchedLines, each.jumps)), each});
    mend(causes.back(), launch);
  }
}

/// It buys something where it saves atomics on global memory, or holds what was calculated.
void needlessLocalMemory(const Evidence& launch, KernelCauses& causes) {
  for (const BufferCounts& buffer : launch.counts.buffers) {
    const AccessCounts* store = launch.busiest(buffer, AccessKind::store);
    if (buffer.space != Space::local || store == nullptr || buffer.atomics > 0) continue;
    std::uint64_t stores = 0;
    std::uint64_t fetched = 0;
    for (const AccessCounts& each : launch.counts.accesses) {
      stores += each.buffer == buffer.name && each.kind == AccessKind::store ? each.accesses : 0;
      fetched += each.space == Space::global && each.kind == AccessKind::load ? each.accesses : 0;
    }
    if (ratioOf(buffer.reads, stores) > 1.1 || ratioOf(stores, buffer.placesRead) > 1.1) continue;
    // What each item has worked out from several values, or from none, is no copy.
    if (fetched == 0 || ratioOf(fetched, stores) > 1.1) continue;
    const bool turns = std::ranges::any_of(launch.counts.accesses, [&](const AccessCounts& each) {
      return each.buffer == buffer.name && std::cmp_greater(each.stride, 4 * each.usual.bytes);
    });
    causes.push_back(
        {CauseKind::needlessLocalMemory, store->at,
         fmt::format("Line {} copies into '{}' what is then read only once: on a CPU local memory "
                     "is ordinary memory, so the copy and its barrier buy nothing.",
                     store->at.line, buffer.name),
         turns ? storeWholeLines() : "Read from global memory, and drop the barrier.",
         static_cast<double>(stores) / 2, std::nullopt, turns ? whyResource("line.cl") : ""});
  }
}

void idleCores(const Evidence& launch, KernelCauses& causes) {
  if (launch.counts.groups >= launch.facts.cores) return;
  causes.push_back(
      {CauseKind::tooLittleWork, launch.counts.kernel,
       fmt::format("The kernel at line {} has {} for {} cores, and a group runs on one core.",
                   launch.counts.kernel.line, countOf(launch.counts.groups, "group"),
                   launch.facts.cores),
       "Launch several groups for each core.",
       static_cast<double>(launch.slots()) * ratioOf(launch.facts.cores, launch.counts.groups)});
}

}  // namespace

std::vector<KernelCause> causesOnCpu(std::span<const LaunchCounts> launches,
                                     const KernelFacts& facts) {
  constexpr std::array rules{distantAccess, needlessLocalMemory, idleCores};
  return applyRules(rules, launches, facts);
}

}  // namespace clferry::user
