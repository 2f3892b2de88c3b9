#include "core/trace/figures/activity.hpp"

#include <set>
#include <tuple>

namespace clferry::trace {
namespace {

/// An idle device starts a kernel that is ready well within this.
constexpr Nanos longestLaunchDelay = std::chrono::milliseconds(1);

std::optional<Part> partOfCommand(const Call& call) {
  if (call.action == Action::launch) return Part::kernels;
  return call.isTransfer() && !call.createsCopy() ? std::optional(Part::moving) : std::nullopt;
}

}  // namespace

Activity::Activity(const Trace& trace)
    : trace_(&trace), wall_(std::min(trace.wall, trace.stoppedAt.value_or(trace.wall))) {
  findPreparations();
  const std::size_t lists = trace.devices.size() > 2 ? trace.devices.size() : 1;
  for (std::uint32_t device = 0; device < lists; ++device) work_.push_back(workOf(device));

  Pieces pieces = piecesOfCalls();
  Spans left({{Nanos{}, wall_}});
  for (const Part part : {Part::kernels, Part::moving, Part::building, Part::allocating}) {
    parts_[part] = Spans(std::move(pieces[part])).within(left);
    left = left.without(parts_[part]);
  }
  parts_[Part::host] = std::move(left);
}

// Some drivers, PoCL among them, compile a kernel for each size of group at its first launch.
void Activity::findPreparations() {
  std::set<std::tuple<std::uint32_t, std::uint32_t, std::array<std::uint16_t, 3>>> launched;
  std::vector<Nanos> queueFree(trace_->queues.size());
  for (std::size_t i = 0; i < trace_->calls.size(); ++i) {
    const Call& call = trace_->calls[i];
    if (call.action == Action::build && call.hash != 0) launched.clear();
    if (!call.command) continue;
    Nanos& free = queueFree.at(call.queue);
    const Span delay{std::max(call.start, free), call.command->low};
    free = std::max(free, call.command->high);
    if (call.action == Action::launch &&
        launched.insert({call.process, call.kernel, call.group}).second &&
        delay.high - delay.low > longestLaunchDelay) {
      preparations_[i] = delay;
    }
  }
}

Activity::DeviceWork Activity::workOf(std::uint32_t device) const {
  const auto counts = [device](const Call& call) { return device == 0 || call.device == device; };
  Pieces pieces;
  for (const Call& call : trace_->calls) {
    const auto part = partOfCommand(call);
    if (part && call.command && counts(call)) pieces[*part].push_back(*call.command);
  }
  for (const auto& [place, span] : preparations_) {
    if (counts(trace_->calls[place])) pieces[Part::building].push_back(span);
  }
  DeviceWork work{Spans(std::move(pieces[Part::kernels])),
                  Spans(std::move(pieces[Part::moving])),
                  Spans(std::move(pieces[Part::building])),
                  {}};
  work.any = work.kernels.with(work.transfers).with(work.preparing);
  return work;
}

const Activity::DeviceWork& Activity::workFor(const Call& call) const {
  return work_[call.device < work_.size() ? call.device : 0];
}

// Until its own command starts, a call waits for whatever the device is doing.
void Activity::shareOut(const Call& call, Part ifIdle, Pieces& pieces) const {
  const auto to = [&pieces](Part part) {
    return [&pieces, part](Span span) {
      auto& spans = pieces[part];
      if (!spans.empty() && spans.back().high == span.low) {
        spans.back().high = span.high;
      } else {
        spans.push_back(span);
      }
    };
  };
  const DeviceWork& work = workFor(call);
  const Nanos own = call.command && partOfCommand(call)
                        ? std::clamp(call.command->low, call.start, call.end)
                        : call.end;
  work.kernels.cut({call.start, std::max(call.start, own - call.checking)}, to(Part::kernels),
                   [&](Span noKernel) {
                     work.transfers.cut(noKernel, to(Part::moving), [&](Span noCommand) {
                       work.preparing.cut(noCommand, to(Part::building), to(ifIdle));
                     });
                   });
  if (own < call.end) to(ifIdle)({own, call.end});
}

Activity::Pieces Activity::piecesOfCalls() const {
  Pieces pieces;
  // The last command of each queue, and in the first place that of any queue.
  std::vector<const Call*> last(trace_->queues.size());
  for (const Call& call : trace_->calls) {
    const Span whole{call.start, call.end};
    if (const auto part = partOfCommand(call)) {
      shareOut(call, *part, pieces);
      if (call.error == 0) last.front() = last.at(call.queue) = &call;
    } else if (call.action == Action::wait) {
      const Call* awaited = last.at(call.queue);
      const bool pending = awaited != nullptr && !awaited->blocking &&
                           (!awaited->command || awaited->command->high > call.start);
      shareOut(call, pending ? partOfCommand(*awaited).value() : Part::host, pieces);
    } else if (call.action == Action::build) {
      pieces[Part::building].push_back(whole);
    } else if (call.action == Action::allocate || call.action == Action::release) {
      pieces[call.createsCopy() ? Part::moving : Part::allocating].push_back(whole);
    }
  }
  return pieces;
}

Nanos Activity::movingTime(const Call& call) const {
  const Nanos whole = call.end - call.start;
  if (call.createsCopy()) return whole;
  const Span own = call.command.value_or(Span{call.end, call.end});
  const Nanos waited = workFor(call).any.lengthWithin({call.start, std::min(own.low, call.end)});
  return std::max(whole - waited - call.checking, own.high - own.low);
}

}  // namespace clferry::trace
