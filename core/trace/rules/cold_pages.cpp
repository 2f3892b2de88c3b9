#include <set>

#include <fmt/format.h>

#include "core/base/wording.hpp"
#include "core/trace/rules/rules.hpp"

namespace clferry::trace {

std::optional<Proposal> coldPages(Evidence& evidence) {
  const Trace& trace = evidence.trace;
  Proposal proposal{.change = "Reading into the same memory each time", .saving = Millis()};
  std::set<std::uint64_t> addresses;
  for (const Batch& batch : batchesOf(evidence, [](const Call& call, const Device&) {
         return call.action == Action::download && call.intoNewPages;
       })) {
    if (batch.calls.size() < fewestRepeats) continue;
    const Route route = routeLike(trace.calls[batch.calls.front()], batch.bytes, Technique::read);
    const auto warm = evidence.measured.timesOf(route, batch.bytes, batch.heldUp);
    if (!warm) continue;
    // One of them has to be the first.
    const auto count = static_cast<double>(batch.calls.size());
    *proposal.saving +=
        savingAgainst(batch.heldUp, warm->moving, batch.calls.size()) * (1 - 1 / count);
    proposal.calls.insert(proposal.calls.end(), batch.calls.begin(), batch.calls.end());
    for (const std::size_t place : batch.calls) addresses.insert(trace.calls[place].hostAddress);
  }
  proposal.time = evidence.activity.heldUpBy(proposal.calls);
  proposal.cause = fmt::format(
      "{} went into memory that had never been touched, so the system had to supply each page.",
      describeCalls(trace, proposal.calls, "read"));
  proposal.mend = "Allocate the result's memory once, before the loop, and read into it each time.";
  // Memory that is given back comes again at the same address.
  if (addresses.size() * 4 > proposal.calls.size() * 3) {
    proposal.saving.reset();
    proposal.mend += " That helps only if you need not keep every result.";
  }
  return proposal;
}

}  // namespace clferry::trace
