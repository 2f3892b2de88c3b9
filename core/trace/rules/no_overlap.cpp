#include <array>
#include <utility>

#include <fmt/format.h>

#include "core/base/wording.hpp"
#include "core/trace/rules/rules.hpp"

namespace clferry::trace {
namespace {

constexpr std::size_t fewestFrames = 8;

/// What one device with its own memory did.
struct Stream {
  std::map<Action, std::vector<Span>> stages;
  Places transfers;
  std::size_t frames = 0;  ///< How often a kernel followed a frame's transfer.
  bool afterTransfer = false;
};

Stream busiestStreamOf(const Index& index) {
  const Trace& trace = index.trace();
  std::vector<Stream> streams(trace.devices.size());
  for (std::size_t i = 0; i < trace.calls.size(); ++i) {
    const Call& call = trace.calls[i];
    const Command& command = index.commandOf(i);
    if (!command.timed() || call.device == 0 || trace.devices.at(call.device).sharesHostMemory)
      continue;
    Stream& stream = streams[call.device];
    const bool moves = (call.action == Action::upload || call.action == Action::download) &&
                       call.bytes >= smallestFrame;
    if (!moves && !call.runsKernels()) continue;
    stream.stages[moves ? call.action : Action::launch].push_back(command.span);
    if (moves) stream.transfers.push_back(i);
    if (std::exchange(stream.afterTransfer, moves) && !moves) ++stream.frames;
  }
  return std::move(*std::ranges::max_element(streams, {}, &Stream::frames));
}

}  // namespace

std::optional<Proposal> noOverlap(Evidence& evidence) {
  Stream stream = busiestStreamOf(evidence.index);
  if (stream.frames < fewestFrames) return std::nullopt;
  const Span loop{evidence.trace.calls[stream.transfers.front()].start,
                  evidence.index.commandOf(stream.transfers.back()).span.high};
  Spans busy;
  Nanos sum{};
  Nanos longest{};
  for (auto& [action, commands] : stream.stages) {
    const Spans stage = Spans(std::move(commands)).within(Spans({loop}));
    busy = busy.with(stage);
    sum += stage.length();
    longest = std::max(longest, stage.length());
  }
  const Nanos couldOverlap = sum - longest;
  if (sum - busy.length() > couldOverlap / 5 || !matters(evidence, couldOverlap))
    return std::nullopt;
  // At best, all else hides behind the longest stage, which may be all that the host does itself.
  Nanos onHost{};
  for (const Part part : {Part::host, Part::waiting, Part::building, Part::allocating})
    onHost += evidence.activity.during(part).lengthWithin(loop);
  longest = std::max(longest, onHost);
  return Proposal{
      "Overlapping transfers with kernels",
      fmt::format(
          "For {}, uploads, kernels and downloads took turns, each idle while another worked.",
          countOf(stream.frames, "frame")),
      "If frames do not depend on each other, give uploads, kernels and downloads a queue each, "
      "join them with events, and keep three frames in flight with writes and reads that do not "
      "block. Their host memory must be pinned.",
      std::move(stream.transfers),
      std::move(busy),
      loop.high - loop.low - longest,
      true};
}

}  // namespace clferry::trace
