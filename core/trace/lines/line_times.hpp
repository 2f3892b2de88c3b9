#pragma once

#include <set>

#include "core/trace/index/activity.hpp"

namespace clferry::trace {

inline Millis sumOf(const std::map<Part, Millis>& split) {
  Millis sum{};
  for (const auto& [part, time] : split) sum += time;
  return sum;
}

struct LineTotal {
  Line line;
  Millis wall{};
  std::map<Part, Millis> split{};        ///< Every part. They add up to `wall`.
  std::map<Part, Millis> inIteration{};  ///< Of a typical one. Empty if there is no loop.
  std::size_t calls = 0;                 ///< Of OpenCL, but for those that are only counted.
  Place longest = nowhere;               ///< Its longest call or command.
  Span longestSpan{};                    ///< The longest stretch of time that counts for it.
};

/// Which line each moment counts for, if for any. A command's time goes to the line that enqueued
/// it, whichever line waits. The host's own goes to the line that the nearest sample shows.
class LineTimes {
 public:
  /// The activity must outlive it.
  explicit LineTimes(const Activity& activity);

  /// The largest first.
  [[nodiscard]] std::vector<LineTotal> within(Span period) const;
  /// Fills each total's `inIteration`: its share of these moments, of so long an iteration.
  void addIteration(std::vector<LineTotal>& totals, const Spans& typical, Millis iteration) const;
  /// The host's moments in which samples show no library that uses OpenCL. A script works out a
  /// call's arguments then, even between two calls of one line, and no change to them saves that.
  [[nodiscard]] const Spans& usersOwn() const { return usersOwn_; }
  /// The host's time at these lines, apart from the user's own.
  [[nodiscard]] Millis ofLibrariesAt(const std::set<Line>& lines, Span period) const;

 private:
  struct Share {
    Span span;
    std::uint32_t line = 0;
    Part part = Part::host;
  };
  struct Claim {
    Span span;
    std::uint32_t site = 0;
  };

  /// Gives each claim what is left of its span, the earliest first.
  void grant(std::vector<Claim> claims, Part part, Spans& left);
  void shareCalls(Part part, Spans& left);
  void shareSamples(Spans& left);

  const Activity* activity_;
  std::vector<Line> lines_;                ///< The first stands for none.
  std::vector<std::uint32_t> lineOfSite_;  ///< In `lines_`.
  std::vector<Share> shares_;              ///< In order, and apart.
  Spans usersOwn_;
};

}  // namespace clferry::trace
