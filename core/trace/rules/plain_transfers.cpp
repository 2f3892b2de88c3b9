// Large writes and reads, where another kind of host memory would do better.

#include <tuple>

#include <fmt/format.h>

#include "core/base/wording.hpp"
#include "core/trace/rules/rules.hpp"

namespace clferry::trace {
namespace {

bool movesOrdinaryFrame(const Call& call) {
  return (call.sends() || call.action == Action::download) && call.bytes >= smallestFrame &&
         call.host == HostMemory::ordinary;
}

/// What the batches would save by the technique. Those that it was not measured for are left out.
std::optional<Proposal> byTechnique(Evidence& evidence, std::span<const Batch> batches,
                                    Technique technique) {
  Proposal proposal{.saving = Millis()};
  for (const Batch& batch : batches) {
    const Call& call = evidence.trace.calls[batch.calls.front()];
    const bool anew = technique == Technique::useHostPtr &&
                      (call.createsCopy() || batch.frames == Frames::different);
    Route route =
        routeLike(call, batch.bytes, technique, anew ? ObjectUse::fresh : ObjectUse::reused);
    route.frames = batch.frames;
    const auto times =
        technique == Technique::pinned
            ? evidence.measured.pinnedTimesOf(call, batch.bytes, batch.heldUp, batch.frames)
            : evidence.measured.timesOf(route, batch.bytes, batch.heldUp);
    if (!times) continue;
    *proposal.saving += savingAgainst(batch.heldUp, times->moving, batch.calls.size());
    proposal.calls.insert(proposal.calls.end(), batch.calls.begin(), batch.calls.end());
  }
  if (proposal.calls.empty()) return std::nullopt;
  proposal.time = evidence.activity.heldUpBy(proposal.calls);
  return proposal;
}

}  // namespace

std::optional<Proposal> pageableTransfer(Evidence& evidence) {
  const auto batches = batchesOf(evidence, [](const Call& call, const Device& device) {
    return !device.sharesHostMemory && movesOrdinaryFrame(call) && !call.createsCopy();
  });
  auto proposal = byTechnique(evidence, batches, Technique::pinned);
  const auto staged = byTechnique(evidence, batches, Technique::staged);
  if (!proposal) return std::nullopt;
  proposal->change = "Keeping frames in pinned memory";
  proposal->cause = fmt::format("{} used ordinary memory, which the driver has to copy once more.",
                                describeCalls(evidence.trace, proposal->calls, "transfer"));
  proposal->mend =
      "Make a buffer with CL_MEM_ALLOC_HOST_PTR, map it once with clEnqueueMapBuffer, keep your "
      "frames at that address, and write and read as before.";
  if (staged && *staged->saving > *proposal->saving / 4) {
    proposal->mend += fmt::format(
        " If you cannot choose where frames live, clferry's staged transfer saves about {}.",
        formatTime(*staged->saving));
  }
  return proposal;
}

std::optional<Proposal> copyOnSharedMemory(Evidence& evidence) {
  const auto batches = batchesOf(evidence, [](const Call& call, const Device& device) {
    // An object that the host may not write to cannot be mapped for that. And an upload that is
    // seen to undo a kernel's work is a copy that the program needs.
    return device.sharesHostMemory && movesOrdinaryFrame(call) &&
           (!call.createsCopy() || hostMayWrite(call)) &&
           (call.held == 0 || call.held == call.hash || call.hash == 0);
  });
  auto proposal = byTechnique(evidence, batches, Technique::useHostPtr);
  if (!proposal) return std::nullopt;
  proposal->change = "Letting the device use your memory";
  proposal->cause = fmt::format("{} copied data, though the device shares the host's memory.",
                                describeCalls(evidence.trace, proposal->calls, "transfer"));
  proposal->mend =
      "Start each array at a page boundary, and make its buffer or image with "
      "CL_MEM_USE_HOST_PTR. In place of a write or a read, use the array between "
      "clEnqueueMapBuffer (or clEnqueueMapImage) and clEnqueueUnmapMemObject. Array and object are "
      "then one, so keep the copy where a kernel changes an array that you still need.";
  if (std::ranges::all_of(proposal->calls, [&](std::size_t place) {
        return evidence.trace.calls[place].object == 0;
      })) {
    proposal->mend =
        "Keep your data in the shared virtual memory itself. In place of clEnqueueSVMMemcpy, use "
        "it between clEnqueueSVMMap and clEnqueueSVMUnmap.";
  }
  return proposal;
}

std::optional<Proposal> lostZeroCopy(Evidence& evidence) {
  constexpr Bytes page = 4096;
  const Trace& trace = evidence.trace;
  // Like objects are judged together, by the first of them.
  std::map<std::tuple<std::uint32_t, Bytes, Bytes, bool>, Places> usesOfKinds;
  std::map<Id, Places*> kindOf;
  for (std::size_t i = 0; i < trace.calls.size(); ++i) {
    const Call& call = trace.calls[i];
    if (call.error != 0) continue;
    if (call.action == Action::allocate && (call.flags & flag::useHostPtr) != 0 &&
        call.bytes >= smallestFrame && call.hostAddress % page != 0 &&
        trace.devices.at(call.device).sharesHostMemory) {
      const Bytes alignment = call.hostAddress & (~call.hostAddress + 1);
      kindOf[call.object] = &usesOfKinds[{call.device, call.bytes, alignment, call.image}];
    }
    const bool uses = call.action == Action::allocate || call.action == Action::map ||
                      call.action == Action::unmap;
    if (uses && kindOf.contains(call.object)) kindOf.at(call.object)->push_back(i);
  }
  Proposal proposal{.change = "Starting arrays at a page boundary", .saving = Millis()};
  for (const auto& [kind, uses] : usesOfKinds) {
    const Call& first = trace.calls[uses.front()];
    Millis spent = evidence.activity.heldUpBy(uses).length();
    for (const std::size_t place : uses) {
      const Call& use = trace.calls[place];
      if (use.action == Action::allocate) spent += use.end - use.start;
    }
    if (!worthMeasuring(evidence, spent)) continue;
    Route route = routeLike(first, first.bytes, Technique::useHostPtr, ObjectUse::fresh);
    const auto aligned = evidence.measured.timesOf(route, first.bytes, spent);
    route.hostOffset = std::get<2>(kind);
    const auto asItIs = evidence.measured.timesOf(route, first.bytes, spent);
    if (!aligned || !asItIs ||
        compare(asItIs->moving, aligned->moving, 1).verdict != Verdict::slower)
      continue;
    const auto frames = std::ranges::count_if(
        uses, [&](std::size_t place) { return trace.calls[place].action != Action::unmap; });
    *proposal.saving += savingAgainst(spent, aligned->moving, static_cast<std::size_t>(frames));
    proposal.calls.insert(proposal.calls.end(), uses.begin(), uses.end());
  }
  proposal.time = evidence.activity.heldUpBy(proposal.calls);
  proposal.cause =
      "Arrays given with CL_MEM_USE_HOST_PTR do not start at a page boundary, and so this driver "
      "copies them.";
  proposal.mend =
      "Allocate them with aligned_alloc(4096, size), with a size that is a multiple of 4096.";
  return proposal;
}

}  // namespace clferry::trace
