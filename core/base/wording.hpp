#pragma once

#include <cstdint>
#include <string>
#include <string_view>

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

/// "±2.1%", or "×÷3.50" for an interval so wide that a percentage would reach below zero.
std::string formatMargin(double margin);

}  // namespace clferry
