#pragma once

#include "core/user_kernel/report/tuning.hpp"

// A kernel's tuning in words, for the window and the terminal.
namespace clferry::user {

/// "baseline", "dropped early", "wrong": what became of a configuration.
std::string fateOf(const Tuning& tuning, const Result& result);

/// A heat map's cell: its gain over the baseline, as in the table, or a word for why it has none.
std::string heatOf(const Tuning& tuning, std::size_t index);

/// Which configuration to use and what it gains, or why there is none.
std::string verdictOf(const Tuning& tuning);
/// Its first part: the winner and its time, or why there is none.
std::string answerOf(const Tuning& tuning);
/// The rest: how the winner compares, and what failed. Empty if there is no winner.
std::string comparisonsOf(const Tuning& tuning);

/// Each cause for which configurations failed or were left out, with the first that has it.
std::vector<std::string> problemsOf(const Tuning& tuning);

/// What the kernel was given, what was checked, and what the checks cannot see.
std::vector<std::string> checksOf(const Tuning& tuning);

}  // namespace clferry::user
