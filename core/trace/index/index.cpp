#include "core/trace/index/index.hpp"

#include <numeric>

namespace clferry::trace {

Index::Index(const Trace& trace) : trace_(&trace), commands_(commandsOf(trace)) {
  findShortCuts();
  findLives();
  if (trace.hashing) findChanges();
}

// Two short cuts of one length make one of twice that, so any way back takes logarithmic time.
void Index::findShortCuts() {
  shortCuts_.resize(commands_.size());
  std::iota(shortCuts_.begin(), shortCuts_.end(), Place{0});
  std::vector<std::uint32_t> depths(commands_.size());
  for (Place place = 0; place < commands_.size(); ++place) {
    const Place after = commands_[place].after;
    if (after == nowhere) continue;
    const Place near = shortCuts_[after];
    const Place far = shortCuts_[near];
    depths[place] = depths[after] + 1;
    shortCuts_[place] = depths[after] - depths[near] == depths[near] - depths[far] ? far : after;
  }
}

Place Index::firstUnreadyAt(Place last, Nanos time) const {
  const auto unready = [&](Place place) {
    return place != nowhere && commands_[place].ready >= time;
  };
  while (last != nowhere && unready(commands_[last].after))
    last = unready(shortCuts_[last]) ? shortCuts_[last] : commands_[last].after;
  return last;
}

void Index::findLives() {
  for (Place place = 0; place < trace_->calls.size(); ++place) {
    const Call& call = trace_->calls[place];
    if (call.error != 0 || !call.returned) continue;
    if (call.action == Action::allocate && call.object != 0) {
      const auto shared = lifeOf(call.source);
      const Id whole = call.source == 0 ? call.object : shared ? shared->whole : call.source;
      lives_[call.object] = {.made = place, .whole = whole};
    } else if (call.letsGo() && lives_.contains(call.object)) {
      lives_.at(call.object).released = place;
    } else if (call.isTransfer()) {
      noteUse(call.object, place);
    }
    for (const Argument& argument : trace_->argumentLists.at(call.arguments)) {
      if (argument.is >= Argument::Is::object) noteUse(argument.value, place);
    }
  }
}

void Index::noteUse(Id object, Place call) {
  if (const auto life = lives_.find(object); life != lives_.end())
    life->second.firstUsed = std::min(life->second.firstUsed, call);
}

std::optional<Life> Index::lifeOf(Id object) const {
  const auto found = lives_.find(object);
  return found == lives_.end() ? std::nullopt : std::optional(found->second);
}

// An object whose origin is unknown may share its bytes with any other.
void Index::noteChange(Id object, Place call) {
  const auto life = lifeOf(object);
  auto& changes = changes_[life && lives_.contains(life->whole) ? life->whole : 0];
  changes.push_back({call, std::max(commands_[call].endedBy,
                                    changes.empty() ? Nanos() : changes.back().allEndedBy)});
}

void Index::findChanges() {
  for (Place place = 0; place < trace_->calls.size(); ++place) {
    const Call& call = trace_->calls[place];
    if (call.error != 0) continue;
    switch (call.action) {
      case Action::launch:
        if (call.arguments == 0) noteChange(0, place);
        for (const Argument& argument : trace_->argumentLists.at(call.arguments)) {
          if (argument.is == Argument::Is::object) noteChange(argument.value, place);
        }
        break;
      case Action::map:
      case Action::unmap:
        if ((call.flags & (flag::mapWrite | flag::mapInvalidate)) == 0) break;
        [[fallthrough]];
      case Action::upload:
      case Action::copy:
      case Action::fill:
        if (call.object != 0) noteChange(call.object, place);
        break;
      case Action::migrate:
        if ((call.flags & flag::dropContents) == 0) break;
        [[fallthrough]];
      case Action::replay:
      case Action::unknown: noteChange(0, place); break;
      default: break;
    }
  }
}

bool Index::mayHaveChanged(Id object, std::size_t first, std::size_t second) const {
  const auto life = lifeOf(object);
  const auto whole = life ? lifeOf(life->whole) : std::nullopt;
  // The host changes its own memory with no call.
  if (!trace_->hashing || !whole || (trace_->calls[whole->made].flags & flag::useHostPtr) != 0)
    return true;
  const Nanos start =
      commands_[first].timed() ? commands_[first].span.low : trace_->calls[first].start;
  return std::ranges::any_of(std::array{life->whole, Id{0}}, [&](Id changed) {
    const auto found = changes_.find(changed);
    if (found == changes_.end()) return false;
    const auto [own, later] = std::ranges::equal_range(found->second, first, {}, &Change::call);
    // A command that was enqueued earlier, on another queue, may well run later.
    return (later != found->second.end() && later->call < second) ||
           (own != found->second.begin() && std::prev(own)->allEndedBy > start);
  });
}

}  // namespace clferry::trace
