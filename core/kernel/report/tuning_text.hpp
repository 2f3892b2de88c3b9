#pragma once

#include "core/kernel/report/tuning.hpp"

// A kernel's tuning in words, for the window and the terminal.
namespace clferry::user {

enum class Heading : std::uint8_t {
  rank,
  configuration,
  median,
  margin,
  gain,
  limit,
  local,
  own,
  samples,
  note
};
constexpr auto namesOf(Heading) {
  return names("#", "Configuration", "Median time", "Give or take", "Gain", "Of best copy",
               "Local memory", "Private memory", "Samples", "Notes");
}

/// What a column means, in a sentence.
std::string_view meaningOf(Heading heading);
std::string cellOf(const Tuning& tuning, std::size_t index, Heading heading);

/// A heat map's cell: its time over the winner's, or a word for why it has none.
std::string heatOf(const Tuning& tuning, std::size_t index);

/// Which configuration to use and what it gains, or why there is none.
std::string verdictOf(const Tuning& tuning);

/// Each cause for which configurations failed or were left out, with the first that has it.
std::vector<std::string> problemsOf(const Tuning& tuning);

/// What the kernel was given, what was checked, and what the checks cannot see.
std::vector<std::string> checksOf(const Tuning& tuning);

}  // namespace clferry::user
