// Transfers whose contents show that they carry nothing new.

#include <tuple>
#include <utility>

#include <fmt/format.h>

#include "core/base/wording.hpp"
#include "core/trace/rules/rules.hpp"

namespace clferry::trace {
namespace {

using Contents = std::tuple<std::uint32_t, std::uint32_t, Bytes, std::uint64_t>;

Contents contentsOf(const Call& call) { return {call.process, call.device, call.bytes, call.hash}; }

/// The transfers whose hashes can be trusted. That of an upload that does not block is taken as it
/// is enqueued, when an earlier command may still have been writing to the host's memory.
Places hashedTransfers(const Index& index) {
  const Trace& trace = index.trace();
  Places hashed;
  Nanos hostWrittenUntil{};
  for (std::size_t i = 0; i < trace.calls.size() && trace.hashing; ++i) {
    const Call& call = trace.calls[i];
    if (call.error != 0) continue;
    const bool early = call.action == Action::upload && !call.blocking &&
                       (call.start < hostWrittenUntil || trace.format == 1);
    if (call.hash != 0 && call.isTransfer() && !early) hashed.push_back(i);
    if (call.action == Action::download || call.action == Action::map ||
        call.action == Action::unknown || (call.action == Action::launch && call.arguments == 0)) {
      hostWrittenUntil = std::max(hostWrittenUntil, index.commandOf(i).endedBy);
    }
  }
  return hashed;
}

Proposal withoutCalls(Evidence& evidence, Places calls) {
  Proposal proposal{.calls = std::move(calls)};
  proposal.time = evidence.activity.heldUpBy(proposal.calls);
  proposal.saving = untracedTimeOf(evidence, proposal.calls);
  return proposal;
}

/// Whether the earlier upload's object still held its bytes, and could have served.
bool isRepeat(const Index& index, std::size_t earlier, std::size_t later) {
  const Call& first = index.trace().calls[earlier];
  const Call& second = index.trace().calls[later];
  if (first.object == second.object) {
    if (second.held != 0) return second.held == second.hash;
    return first.offset == second.offset && first.range == second.range &&
           !index.mayHaveChanged(first.object, earlier, later);
  }
  // A new object, in the place of one that was thrown away.
  const auto old = index.lifeOf(first.object);
  const auto made = index.lifeOf(second.object);
  return old && made && old->released < later && first.image == second.image &&
         index.trace().calls[old->made].bytes == second.bytes &&
         index.trace().calls[made->made].bytes == second.bytes &&
         !index.mayHaveChanged(first.object, earlier, old->released) &&
         !index.mayHaveChanged(second.object, made->made, later);
}

}  // namespace

std::optional<Proposal> repeatedUpload(Evidence& evidence) {
  const Trace& trace = evidence.trace;
  std::map<std::pair<Contents, Id>, std::size_t> lastTo;
  std::map<Contents, std::vector<std::size_t>> sent;
  Places repeats;
  for (const std::size_t place : hashedTransfers(evidence.index)) {
    const Call& call = trace.calls[place];
    if (!call.sends()) continue;
    const auto [last, isFirst] = lastTo.try_emplace({contentsOf(call), call.object}, place);
    if (!isFirst) {
      if (isRepeat(evidence.index, std::exchange(last->second, place), place))
        repeats.push_back(place);
      continue;
    }
    // A loop may make its new object before it lets the last one go.
    auto& others = sent[contentsOf(call)];
    constexpr std::ptrdiff_t mostAlive = 4;
    const auto end = others.rbegin() + std::min(std::ssize(others), mostAlive);
    const auto spare = std::find_if(others.rbegin(), end, [&](std::size_t earlier) {
      return isRepeat(evidence.index, earlier, place);
    });
    if (spare != end) {
      others.erase(std::next(spare).base());
      repeats.push_back(place);
    }
    others.push_back(place);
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
  std::map<Contents, std::size_t> read;
  Places both;
  bool toOthers = false;
  for (const std::size_t place : hashedTransfers(evidence.index)) {
    const Call& call = trace.calls[place];
    if (call.action == Action::download) read[contentsOf(call)] = place;
    const auto earlier =
        call.sends() ? read.extract(contentsOf(call)) : decltype(read)::node_type();
    if (!earlier) continue;
    // A program may well save an object's bytes in order to undo a change.
    const Call& download = trace.calls[earlier.mapped()];
    if (evidence.index.mayHaveChanged(download.object, earlier.mapped(), place)) continue;
    both.insert(both.end(), {earlier.mapped(), place});
    toOthers = toOthers || download.object != call.object || download.offset != call.offset;
  }
  Proposal proposal = withoutCalls(evidence, std::move(both));
  proposal.change = "Leaving results on the device";
  proposal.cause = fmt::format("{} brought a result to the host and sent it back unchanged.",
                               describeCalls(trace, proposal.calls, "transfer"));
  proposal.mend = fmt::format(
      "Drop the read and the write{}. If the host needs the result too, keep the read, and save "
      "about half as much.",
      toOthers ? ", and let the next kernel use the object that was read. If either object is "
                 "changed while the other is still needed, copy it on the device instead, which "
                 "saves less"
               : "");
  return proposal;
}

}  // namespace clferry::trace
