#pragma once

#include "core/report/table.hpp"
#include "core/trace/report.hpp"

// The subject of a kernel's or a transfer's row is the longest of the calls that it adds up.
namespace clferry::trace {

/// A program whose transfers all differ in size has a total for each.
inline constexpr std::size_t mostTotals = 200;

report::Table kernelTotals(const Report& figures, std::size_t most = mostTotals);
report::Table transferTotals(const Report& figures, std::size_t most = mostTotals);
report::Table callTotals(const Report& figures, std::size_t most = mostTotals);
report::Table changeTotals(const Changes& changes, std::size_t most = mostTotals);

}  // namespace clferry::trace
