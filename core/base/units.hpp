#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace clferry {

/// Clocks are read and stored in whole nanoseconds; statistics are in milliseconds.
using Nanos = std::chrono::nanoseconds;
using Millis = std::chrono::duration<double, std::milli>;
using Bytes = std::uint64_t;

template <class T>
struct Interval {
  T low{};
  T high{};
};

/// A GB is 10^9 bytes.
struct Rate {
  double gbPerSecond = 0;
};

Rate rateOf(Bytes bytes, Millis time);

// Text for people. All of it is the same in every locale.

/// Three significant digits without an exponent: 0.0621, 2.30, 1234.
std::string formatNumber(double value);
/// With the unit that suits it: 62.1 µs, 2.30 ms, 1.50 s.
std::string formatTime(Millis time);
/// A wait, as roughly as it can be foretold: 8 s, 3 min 20 s, 2 h 5 min.
std::string formatWait(Millis time);
std::string formatRate(Rate rate);
std::string formatBytes(Bytes bytes);
/// 0.62 gives 62%; under a tenth it keeps a decimal.
std::string formatPercent(double fraction);
/// With a comma between thousands.
std::string formatCount(std::uint64_t count);

}  // namespace clferry
