#include "core/trace/index/index.hpp"

namespace clferry::trace {

Index::Index(const Trace& trace) : trace_(&trace), commands_(commandsOf(trace)) {
  findLives();
  if (trace.hashing) findChanges();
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
  changes_[life && lives_.contains(life->whole) ? life->whole : 0].push_back(call);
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
  return std::ranges::any_of(std::array{life->whole, Id{0}}, [&](Id changed) {
    const auto places = changes_.find(changed);
    if (places == changes_.end()) return false;
    const auto next = std::ranges::upper_bound(places->second, first);
    return next != places->second.end() && *next < second;
  });
}

}  // namespace clferry::trace
