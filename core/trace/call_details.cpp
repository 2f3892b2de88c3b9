#include <fmt/format.h>

#include "core/base/error_codes.hpp"
#include "core/base/memory_flags.hpp"
#include "core/trace/report.hpp"
#include "core/trace/words.hpp"

namespace clferry::trace {
namespace {

std::string flagsOf(const Call& call) {
  if (call.action == Action::allocate) return describeMemoryFlags(call.flags);
  const bool mapping = call.action == Action::map || call.action == Action::unmap;
  return mapping ? describeMapFlags(call.flags) : "";
}

std::string copyRateOf(const Call& call, Nanos time) {
  const bool copies = call.action == Action::upload || call.action == Action::download ||
                      call.action == Action::copy;
  return copies && time > Nanos{} ? formatRate(rateOf(call.bytes, time)) : "";
}

/// The next few callers that have names of their own.
std::string callersOf(const Call& call, const Trace& trace) {
  constexpr std::size_t most = 4;
  std::vector<std::string_view> texts{trace.sites.at(call.site).text};
  for (std::uint32_t site = call.site; site != 0 && texts.size() <= most;
       site = trace.sites[site].caller) {
    if (trace.sites[site].text != texts.back()) texts.emplace_back(trace.sites[site].text);
  }
  return fmt::format("{}", fmt::join(texts.begin() + 1, texts.end(), " ← "));
}

std::string awaitedBy(const Command& command, const Trace& trace) {
  if (command.awaitsUnseen) return "an event that clferry cannot see";
  if (command.after == nowhere) return {};
  const Call& other = trace.calls[command.after];
  return other.action == Action::signal ? "a user event"
                                        : std::string(nameIn(trace, trace.labelOf(other)));
}

}  // namespace

std::vector<Detail> detailsOf(std::size_t place, const Activity& activity) {
  const Trace& trace = activity.trace();
  const Call& call = trace.calls.at(place);
  const Command& command = activity.index().commandOf(place);
  std::vector<Detail> details;
  const auto add = [&](std::string_view label, std::string_view value) {
    if (!value.empty()) details.push_back({std::string(label), std::string(value)});
  };
  const auto moment = [](Nanos time) { return fmt::format("{:.3f} ms", Millis(time).count()); };
  add("Call", nameIn(trace, call.function));
  if (call.runsKernels()) {
    add("Kernel", nameIn(trace, trace.labelOf(call)));
    add("Work-items", describeLaunch(call));
  }
  if (call.error != 0) add("Error", nameOfError(call.error));
  add("Starts at", moment(call.start));
  add("On the host",
      formatTime(call.end - call.start) + (call.returned ? "" : ", and not returned"));
  add("Waits for", awaitedBy(command, trace));
  if (command.timed()) {
    const Nanos time = command.length;
    const bool stamped = command.timing == Command::Timing::stamped;
    if (stamped) add("Waits in the queue", formatTime(command.span.low - call.start));
    add("On the device", formatTime(time) + (stamped ? "" : ", estimated"));
    add("Rate", copyRateOf(call, time));
  }
  if (call.bytes != 0) add("Size", formatBytes(call.bytes));
  if (call.image && call.range[0] != 0) add("Pixels", describe(Size{call.range[0], call.range[1]}));
  if (call.object != 0) add(call.image ? "Image" : "Object", fmt::format("No. {}", call.object));
  if (call.source != 0) add("From object", fmt::format("No. {}", call.source));
  if (call.offset != 0) add("Offset", formatCount(call.offset));
  add("Flags", flagsOf(call));
  add("Host memory", describe(call.host));
  if (call.hostAddress != 0) add("Host address", fmt::format("{:#x}", call.hostAddress));
  if (call.isTransfer() && !call.createsCopy()) add("Blocking", call.blocking ? "yes" : "no");
  if (call.hash != 0) add("Hash", fmt::format("{:016x}", call.hash));
  add("Thread", trace.threads.at(call.thread));
  add("Queue", trace.queues.at(call.queue).name);
  add("Device", trace.devices.at(call.device).name);
  add("Called from", trace.sites.at(call.site).text);
  add("Its callers", callersOf(call, trace));
  return details;
}

}  // namespace clferry::trace
