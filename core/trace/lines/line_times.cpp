#include "core/trace/lines/line_times.hpp"

#include <tuple>

#include "core/trace/remedies/library.hpp"

namespace clferry::trace {
namespace {

Nanos lengthOfSpan(Span span) { return span.high - span.low; }

/// For each look, the site that its moment counts for, or 0. A thread that waits for another stays
/// where it is for longer than that one does, so the shortest stay has the moment.
std::vector<std::uint32_t> sitesAtLooks(const Trace& trace) {
  using Rank = std::tuple<bool, bool, std::uint32_t>;
  std::vector<std::pair<Rank, std::uint32_t>> best(trace.looks.size());
  for (const Stay& stay : trace.stays) {
    const Origin& origin = trace.sites.at(stay.site).origin;
    if (origin.line == Line()) continue;
    const Rank rank{origin.awaitsOthers, !origin.line.isUsers(), stay.looks.count};
    for (auto& look : std::span(best).subspan(stay.looks.first, stay.looks.count)) {
      if (look.second == 0 || rank < look.first) look = {rank, stay.site};
    }
  }
  std::vector<std::uint32_t> sites(best.size());
  std::ranges::transform(best, sites.begin(), [](const auto& look) { return look.second; });
  return sites;
}

}  // namespace

LineTimes::LineTimes(const Activity& activity) : activity_(&activity), lines_(1) {
  std::map<Line, std::uint32_t> places{{Line(), 0}};
  for (const Site& site : activity.trace().sites) {
    const auto [place, isNew] =
        places.try_emplace(site.origin.line, static_cast<std::uint32_t>(lines_.size()));
    if (isNew) lines_.push_back(site.origin.line);
    lineOfSite_.push_back(place->second);
  }
  if (lines_.size() == 1) return;
  for (const Part part : allOf<Part>()) {
    Spans left = activity.during(part);
    shareCalls(part, left);
    if (part == Part::host) shareSamples(left);
  }
  std::ranges::sort(shares_, {}, [](const Share& share) { return share.span.low; });
}

void LineTimes::grant(std::vector<Claim> claims, Part part, Spans& left) {
  const auto startOf = [](const Claim& claim) { return claim.span.low; };
  if (!std::ranges::is_sorted(claims, {}, startOf)) std::ranges::stable_sort(claims, {}, startOf);
  std::vector<Span> taken;
  Nanos reached{};
  for (const Claim& claim : claims) {
    const std::uint32_t line = lineOfSite_.at(claim.site);
    const auto take = [&](Span span) {
      taken.push_back(span);
      if (line == 0) return;
      if (!shares_.empty() && shares_.back().span.high == span.low && shares_.back().line == line &&
          shares_.back().part == part) {
        shares_.back().span.high = span.high;
      } else {
        shares_.push_back({span, line, part});
      }
    };
    left.cut({std::max(reached, claim.span.low), claim.span.high}, take, [](Span) {});
    reached = std::max(reached, claim.span.high);
  }
  left = left.without(Spans(std::move(taken)));
}

// In turn: the commands as they run, their own calls, their delays, and the calls that wait.
void LineTimes::shareCalls(Part part, Spans& left) {
  const auto& calls = activity_->trace().calls;
  const Index& index = activity_->index();
  const auto grantEach = [&](auto claimOf) {
    if (left.length() == Nanos()) return;
    std::vector<Claim> claims;
    for (std::size_t place = 0; place < calls.size(); ++place) {
      const Claim claim = claimOf(calls[place], index.commandOf(place), place);
      if (claim.span.low < claim.span.high) claims.push_back(claim);
    }
    grant(std::move(claims), part, left);
  };
  const auto isOwn = [part](const Call& call) { return partOf(call) == part; };
  grantEach([&](const Call& call, const Command& command, std::size_t place) {
    const auto& prepared = activity_->preparations();
    if (part == Part::building && prepared.contains(place))
      return Claim{prepared.at(place), call.site};
    return isOwn(call) && command.timed() ? Claim{command.span, call.site} : Claim{};
  });
  grantEach([&](const Call& call, const Command&, std::size_t) {
    // The program's own code runs in a callback, and may run between two polls.
    const bool isProgram = call.action == Action::callback || call.action == Action::idle;
    return isOwn(call) && !isProgram ? Claim{{call.start, call.end}, call.site} : Claim{};
  });
  if (part == Part::host) return;
  grantEach([&](const Call& call, const Command& command, std::size_t) {
    return isOwn(call) && command.timing != Command::Timing::none
               ? Claim{{command.ready, command.span.high}, call.site}
               : Claim{};
  });
  grantEach([&](const Call& call, const Command& command, std::size_t) {
    const bool forOwn = command.after != nowhere && isOwn(calls[command.after]);
    return Claim{{call.start, call.end}, forOwn ? calls[command.after].site : call.site};
  });
}

// A look at a thread that is in a call says nothing of the time between its calls.
void LineTimes::shareSamples(Spans& left) {
  const Trace& trace = activity_->trace();
  const std::vector<std::uint32_t> sites = sitesAtLooks(trace);
  std::vector<Claim> claims;
  for (std::size_t i = 0; i < trace.looks.size(); ++i) {
    const Nanos time = trace.looks[i];
    if (left.lengthWithin({time, time + Nanos(1)}) == Nanos()) continue;
    if (!claims.empty()) claims.back().span.high += (time - claims.back().span.high) / 2;
    claims.push_back({{claims.empty() ? time : claims.back().span.high, time}, sites[i]});
  }
  std::vector<Span> own;
  for (const Claim& claim : claims) {
    const Origin& origin = trace.sites.at(claim.site).origin;
    if (origin.inPython && libraryOf(origin) == nullptr) own.push_back(claim.span);
  }
  usersOwn_ = Spans(std::move(own)).within(left);
  grant(std::move(claims), Part::host, left);
}

Millis LineTimes::ofLibrariesAt(const std::set<Line>& lines, Span period) const {
  std::vector<Span> spans;
  for (const Share& share : shares_) {
    if (share.part == Part::host && lines.contains(lines_[share.line])) spans.push_back(share.span);
  }
  return Spans(std::move(spans)).without(usersOwn_).lengthWithin(period);
}

std::vector<LineTotal> LineTimes::within(Span period) const {
  std::vector<LineTotal> totals;
  for (const Line& line : lines_) {
    LineTotal& total = totals.emplace_back(LineTotal{line});
    for (const Part part : allOf<Part>()) total.split[part] = {};
  }
  auto share = std::ranges::upper_bound(shares_, period.low, {},
                                        [](const Share& each) { return each.span.high; });
  for (; share != shares_.end() && share->span.low < period.high; ++share) {
    const Span span{std::max(share->span.low, period.low), std::min(share->span.high, period.high)};
    LineTotal& total = totals[share->line];
    total.wall += lengthOfSpan(span);
    total.split[share->part] += lengthOfSpan(span);
    if (lengthOfSpan(span) > lengthOfSpan(total.longestSpan)) total.longestSpan = span;
  }
  const auto& calls = activity_->trace().calls;
  const auto timeOf = [&](std::size_t place) {
    return std::max(activity_->index().commandOf(place).length,
                    calls[place].end - calls[place].start);
  };
  for (auto call = std::ranges::lower_bound(calls, period.low, {}, &Call::start);
       call != calls.end() && call->start < period.high; ++call) {
    if (call->action == Action::idle || call->action == Action::check) continue;
    LineTotal& total = totals[lineOfSite_.at(call->site)];
    const auto place = static_cast<Place>(call - calls.begin());
    ++total.calls;
    if (total.longest == nowhere || timeOf(place) > timeOf(total.longest)) total.longest = place;
  }
  std::erase_if(totals, [](const LineTotal& total) {
    return total.line == Line() || (total.calls == 0 && total.wall == Millis());
  });
  std::ranges::stable_sort(totals, std::greater{}, &LineTotal::wall);
  return totals;
}

void LineTimes::addIteration(std::vector<LineTotal>& totals, const Spans& typical,
                             Millis iteration) const {
  const double scale = iteration / std::max(typical.length(), Nanos(1));
  std::vector<std::map<Part, Millis>> splits(lines_.size());
  for (const Share& share : shares_)
    splits[share.line][share.part] += typical.lengthWithin(share.span) * scale;
  std::map<Line, std::map<Part, Millis>> byLine;
  for (std::size_t i = 0; i < lines_.size(); ++i) byLine[lines_[i]] = std::move(splits[i]);
  for (LineTotal& total : totals) {
    for (const Part part : allOf<Part>()) total.inIteration[part] = byLine[total.line][part];
  }
}

}  // namespace clferry::trace
