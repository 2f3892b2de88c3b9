#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/analysis/results/results.hpp"

namespace clferry {

/// "3", or "=3" for a tie.
std::string describe(Rank rank);

/// The frame rate, and the latency's median and 99th percentile.
std::string describe(const StreamFigures& stream);

/// The case's label, with each of its settings that one of the others does not share.
std::string labelAmong(const Result& result, std::span<const Settings* const> others);

/// "63% of the 10.2 GB/s of “Write buffer”, the best copy to the device". The reading has a limit.
std::string describeShare(const Reading& reading, const Results& results);

/// Why the case's rate is over its limit by the wall clock. Empty if it is not.
std::string_view whyOverLimit(const Result& result);

/// "the upload, then a kernel that reads every pixel". Empty where the group's cases differ in
/// that.
std::string_view whatIsTimed(const Group& group, const Results& results);

/// The group's title, with what is timed.
std::string headingOf(const Group& group, const Results& results);

/// What went wrong, or else what is worth knowing.
std::string noteOf(const Result& result);

/// Every figure of one case, in words.
std::vector<Detail> detailsOf(const Result& result, const Results& results);

/// What holds for the whole table: the limits, and whether the frame may fit a cache.
std::vector<std::string> footnotesOf(const Results& results);

/// The first case that failed, and how many more did. Empty if none did.
std::string failuresOf(const Results& results);

/// "Write buffer · about 8 s left" while it goes on; then how it ended.
std::string statusOf(const Run& run);

}  // namespace clferry
