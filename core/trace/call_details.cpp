#include <fmt/format.h>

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

}  // namespace

std::vector<Detail> detailsOf(const Call& call, const Trace& trace) {
  std::vector<Detail> details;
  const auto add = [&](std::string_view label, std::string_view value) {
    if (!value.empty()) details.push_back({std::string(label), std::string(value)});
  };
  const auto moment = [](Nanos time) { return fmt::format("{:.3f} ms", Millis(time).count()); };
  add("Call", nameIn(trace, call.function));
  if (call.action == Action::launch) {
    add("Kernel", nameIn(trace, call.kernel));
    add("Work-items", describeLaunch(call));
  }
  if (call.error != 0) add("Error", std::to_string(call.error));
  add("Starts at", moment(call.start));
  add("On the host",
      formatTime(call.end - call.start) + (call.returned ? "" : ", and not returned"));
  if (call.command) {
    const Nanos time = call.deviceTime();
    add("Waits in the queue", formatTime(call.command->low - call.start));
    add("On the device", formatTime(time));
    const bool copies = call.action == Action::upload || call.action == Action::download ||
                        call.action == Action::copy;
    if (copies && time > Nanos{}) add("Rate", formatRate(rateOf(call.bytes, time)));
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
  if (call.staged) add("Staged", "yes");
  if (call.hash != 0) add("Hash", fmt::format("{:016x}", call.hash));
  add("Thread", trace.threads.at(call.thread));
  add("Queue", trace.queues.at(call.queue));
  add("Device", trace.devices.at(call.device).name);
  add("Called from", trace.sites.at(call.site).text);
  return details;
}

}  // namespace clferry::trace
