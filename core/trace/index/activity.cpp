#include "core/trace/index/activity.hpp"

#include <ranges>
#include <set>
#include <tuple>

namespace clferry::trace {
namespace {

/// An idle device starts a kernel that is ready well within this.
constexpr Nanos longestLaunchDelay = std::chrono::milliseconds(1);
/// A call that does not block, and is over within this, has waited for nothing.
constexpr Nanos longestEnqueue = std::chrono::microseconds(100);

}  // namespace

Part partOf(const Call& call) {
  if (call.runsKernels()) return Part::kernels;
  if (call.isTransfer()) return Part::moving;
  switch (call.action) {
    case Action::build: return Part::building;
    case Action::allocate:
    case Action::release: return Part::allocating;
    case Action::unknown: return Part::waiting;
    default: return Part::host;
  }
}

/// Follows a call's time through the chain of commands, each of which held up the next.
class Activity::Explainer {
 public:
  Explainer(const Activity& activity, Place place, std::vector<Piece>& pieces)
      : activity_(&activity),
        place_(place),
        call_(&activity.trace().calls[place]),
        pieces_(&pieces),
        reached_(call_->start) {}

  void explain() {
    const Command& own = commandAt(place_);
    if (call_->action == Action::wait || call_->action == Action::idle) return explainWait(own);
    if (own.timing != Command::Timing::none &&
        (call_->blocking || call_->end - call_->start > longestEnqueue)) {
      follow(place_);
    }
    until(call_->end, partOf(*call_), place_);
  }

 private:
  [[nodiscard]] const Call& callAt(Place place) const { return activity_->trace().calls[place]; }
  [[nodiscard]] const Command& commandAt(Place place) const {
    return activity_->index_.commandOf(place);
  }

  /// What a wait for it counts for.
  [[nodiscard]] Part partAt(Place place) const {
    const Call& call = callAt(place);
    return partOf(call) == Part::host && call.action != Action::check ? Part::waiting
                                                                      : partOf(call);
  }

  void until(Nanos end, Part part, Place cause = nowhere) {
    end = std::min(end, call_->end);
    if (end <= reached_) return;
    const Place transfer = part == Part::moving ? cause : nowhere;
    if (pieces_->empty() || pieces_->back().part != part || pieces_->back().transfer != transfer)
      pieces_->push_back({{reached_, end}, part, transfer});
    reached_ = pieces_->back().span.high = end;
  }

  /// The same, but for the moments at which other commands had the device.
  void unlessBusy(std::uint32_t device, Nanos end, Part part, Place cause = nowhere) {
    end = std::min(end, call_->end);
    if (end <= reached_) return;
    const DeviceWork& work = activity_->work_.at(device);
    const auto as = [this](Part kind, Place its) {
      return [=, this](Span span) { until(span.high, kind, its); };
    };
    work.kernels.cut({reached_, end}, as(Part::kernels, nowhere), [&](Span noKernel) {
      work.transfers.cut(noKernel, as(Part::moving, nowhere), as(part, cause));
    });
  }

  void explainWait(const Command& own) {
    // Format 1 does not say which events a call waited for.
    if (call_->action == Action::wait && call_->queue == 0 && call_->waitList.count == 0)
      return unlessBusy(0, call_->end, Part::waiting);
    follow(own.after);
    if (own.awaitsUnseen) return until(call_->end, Part::waiting);
    // A wait ends as soon as it can. A thread that sleeps between polls wakes when it likes.
    if (own.after == nowhere || call_->action == Action::idle) return until(call_->end, Part::host);
    until(call_->end, partAt(own.after), commandAt(own.after).timed() ? own.after : nowhere);
  }

  void follow(Place last) {
    std::vector<Place> chain;
    for (Place place = activity_->index_.firstUnreadyAt(last, call_->end); place != nowhere;
         place = commandAt(place).after) {
      chain.push_back(place);
      if (commandAt(place).ready <= call_->start) break;
    }
    for (std::size_t i = chain.size(); i-- > 0;) {
      const Place place = chain[i];
      const Command& command = commandAt(place);
      if (callAt(place).action != Action::signal) explainDelay(place, command);
      // A thread that polls or sleeps may be keeping a pace of its own.
      const bool certain = (command.timed() || place == place_) && call_->action != Action::idle;
      until(i == 0 ? command.span.high : std::min(command.span.high, commandAt(chain[i - 1]).ready),
            partAt(place), certain ? place : nowhere);
    }
  }

  // The gap after another command is that one's, as it would be had the program waited for it by
  // itself. So no transfer is ever blamed for what came before it.
  void explainDelay(Place place, const Command& command) {
    const Call& call = callAt(place);
    const bool follows = command.after != nowhere;
    until(command.ready, follows ? partAt(command.after) : Part::waiting);
    Part part = follows ? partAt(command.after) : partAt(place);
    if (call.runsKernels() && part != Part::waiting) part = Part::kernels;
    if (activity_->preparations_.contains(place)) part = Part::building;
    if (command.awaitsUnseen) part = Part::waiting;
    unlessBusy(call.device, command.span.low, part, !follows && place == place_ ? place : nowhere);
  }

  const Activity* activity_;
  Place place_;
  const Call* call_;
  std::vector<Piece>* pieces_;
  Nanos reached_;
};

Activity::Activity(const Trace& trace)
    : index_(trace),
      wall_(std::min(trace.wall, trace.stoppedAt.value_or(trace.wall))),
      movingTimes_(trace.calls.size()) {
  findWork();
  findPreparations();
  shareOut();
}

void Activity::explain(std::size_t call, std::vector<Piece>& pieces) const {
  pieces.clear();
  Explainer(*this, static_cast<Place>(call), pieces).explain();
}

void Activity::findWork() {
  std::vector<std::map<Part, std::vector<Span>>> spans(trace().devices.size());
  for (std::size_t place = 0; place < trace().calls.size(); ++place) {
    const Call& call = trace().calls[place];
    if (const Command& command = index_.commandOf(place); command.timed())
      spans.at(call.device)[partOf(call)].push_back(command.span);
  }
  for (auto& own : spans) {
    work_.push_back({Spans(std::move(own[Part::kernels])), Spans(std::move(own[Part::moving]))});
    // Only format 1 asks for all devices together.
    if (trace().format == 1) {
      work_.front() = {work_.front().kernels.with(work_.back().kernels),
                       work_.front().transfers.with(work_.back().transfers)};
    }
  }
}

// Some drivers, PoCL among them, compile a kernel for each size of group at its first launch.
void Activity::findPreparations() {
  using Sides = std::array<std::uint32_t, 3>;
  std::set<std::tuple<std::uint32_t, std::uint32_t, std::array<std::uint16_t, 3>, Sides>> launched;
  for (std::size_t place = 0; place < trace().calls.size(); ++place) {
    const Call& call = trace().calls[place];
    const Command& command = index_.commandOf(place);
    if (call.action != Action::launch || command.timing != Command::Timing::stamped) continue;
    const bool first = launched
                           .insert({call.kernel, call.device, call.group,
                                    call.group[0] == 0 ? call.range : Sides()})
                           .second;
    const bool sureOfStart = !command.awaitsUnseen &&
                             (command.after == nowhere || index_.commandOf(command.after).timed());
    const Span delay{command.ready, command.span.low};
    const DeviceWork& work = work_.at(call.device);
    if (first && sureOfStart &&
        delay.high - delay.low - work.kernels.lengthWithin(delay) -
                work.transfers.lengthWithin(delay) >
            longestLaunchDelay) {
      preparations_[place] = delay;
    }
  }
}

void Activity::shareOut() {
  std::map<Part, std::vector<Span>> spans;
  std::vector<Piece> pieces;
  for (std::size_t place = 0; place < trace().calls.size(); ++place) {
    explain(place, pieces);
    for (const Piece& piece : pieces) {
      if (piece.part != Part::host) spans[piece.part].push_back(piece.span);
      if (piece.transfer != nowhere) ofTransfers_.push_back(piece);
      if (piece.transfer == place) movingTimes_[place] += piece.span.high - piece.span.low;
    }
    movingTimes_[place] = std::max(movingTimes_[place], index_.commandOf(place).length);
  }
  std::ranges::stable_sort(ofTransfers_, {}, &Piece::transfer);
  Spans left({{Nanos{}, wall_}});
  using enum Part;
  for (const Part part : {kernels, moving, building, allocating, waiting}) {
    parts_[part] = Spans(std::move(spans[part])).within(left);
    left = left.without(parts_[part]);
  }
  parts_[host] = std::move(left);
}

Spans Activity::onDevices() const {
  Spans all;
  for (const DeviceWork& work : work_) all = all.with(work.kernels).with(work.transfers);
  return all;
}

Spans Activity::heldUpBy(std::span<const std::size_t> transfers) const {
  std::vector<Span> spans;
  for (const std::size_t place : transfers) {
    for (const Piece& piece :
         std::ranges::equal_range(ofTransfers_, static_cast<Place>(place), {}, &Piece::transfer))
      spans.push_back(piece.span);
  }
  return Spans(std::move(spans)).within(during(Part::moving));
}

}  // namespace clferry::trace
