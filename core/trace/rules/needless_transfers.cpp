// Transfers whose contents show that they carry nothing new.

#include <set>
#include <tuple>
#include <utility>

#include <fmt/format.h>

#include "core/base/wording.hpp"
#include "core/trace/rules/rules.hpp"

namespace clferry::trace {
namespace {

using Contents = std::tuple<std::uint32_t, std::uint32_t, Bytes, std::uint64_t>;

Contents contentsOf(const Call& call) { return {call.process, call.device, call.bytes, call.hash}; }

bool hasContents(const Call& call) {
  return call.hash != 0 && call.error == 0 && call.isTransfer();
}

Proposal withoutCalls(const Evidence& evidence, Places calls) {
  Proposal proposal{.calls = std::move(calls)};
  proposal.time = waitsFor(evidence, proposal.calls);
  proposal.saving = Saving::exactly(heldUpBy(evidence, proposal.calls));
  return proposal;
}

}  // namespace

std::optional<Proposal> repeatedUpload(Evidence& evidence) {
  const Trace& trace = evidence.trace;
  std::map<Id, const Call*> lastUpload;
  std::set<Contents> thrownAway;  // By releasing an object that still held them.
  Places repeats;
  for (std::size_t i = 0; i < trace.calls.size(); ++i) {
    const Call& call = trace.calls[i];
    if (call.action == Action::release && call.flags != 0) {
      const auto last = lastUpload.extract(call.object);
      if (last && last.mapped()->changes == call.changes)
        thrownAway.insert(contentsOf(*last.mapped()));
    }
    if (!call.sends() || !hasContents(call)) continue;
    const Call* last = std::exchange(lastUpload[call.object], &call);
    if (last == nullptr ? thrownAway.erase(contentsOf(call)) > 0
                        : contentsOf(*last) == contentsOf(call) && last->offset == call.offset &&
                              last->changes + 1 == call.changes) {
      repeats.push_back(i);
    }
  }
  Proposal proposal = withoutCalls(evidence, std::move(repeats));
  proposal.change = "Sending unchanged data once";
  proposal.cause = fmt::format(
      "{} carried bytes that the device had already been given, and that no kernel had changed.",
      describeCalls(trace, proposal.calls, "upload"));
  proposal.mend = "Keep the buffer or image, and write to it only when its data has changed.";
  return proposal;
}

std::optional<Proposal> bounce(Evidence& evidence) {
  const Trace& trace = evidence.trace;
  std::map<std::pair<std::uint32_t, std::uint64_t>, std::size_t> readTo;
  Places both;
  for (std::size_t i = 0; i < trace.calls.size(); ++i) {
    const Call& call = trace.calls[i];
    if (!hasContents(call)) continue;
    if (call.action == Action::download) readTo[{call.process, call.hostAddress}] = i;
    if (!call.sends()) continue;
    const auto read = readTo.extract({call.process, call.hostAddress});
    if (read && contentsOf(trace.calls[read.mapped()]) == contentsOf(call))
      both.insert(both.end(), {read.mapped(), i});
  }
  Proposal proposal = withoutCalls(evidence, std::move(both));
  proposal.change = "Leaving results on the device";
  proposal.cause = fmt::format("{} brought a result to the host and sent it back unchanged.",
                               describeCalls(trace, proposal.calls, "transfer"));
  proposal.mend =
      "Drop the read and the write, and give the next kernel the same buffer with clSetKernelArg. "
      "If the host needs the result too, keep the read, and save about half as much.";
  return proposal;
}

}  // namespace clferry::trace
