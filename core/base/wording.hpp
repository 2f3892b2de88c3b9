#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/base/units.hpp"

// Phrases that tables, findings, advice and lessons share.
namespace clferry {

/// A label or a name within a sentence.
std::string inQuotes(std::string_view label);

/// "First use", of "first-use".
std::string inWords(std::string_view name);

/// "1 round", "2,000 rounds"
std::string countOf(std::uint64_t count, std::string_view noun);

/// "6.3 times as fast", given one time over another that is clearly apart from it.
std::string timesAs(double ratio);

/// "±3.2%". A wide interval reaches much further up than down: "+110%/−52%".
std::string formatMargin(double margin);

/// For a ratio below 1, and for one above.
struct FactorWords {
  std::string_view below = "faster";
  std::string_view above = "slower";
};

/// Of one time over another: 0.0346 gives "29× faster", and 1.2 gives "1.20× slower".
std::string formatFactor(double ratio, FactorWords words = {});
/// "25× to 33× faster", or "1.05× faster to 1.10× slower".
std::string formatFactors(Interval<double> ratios, FactorWords words = {});

}  // namespace clferry
