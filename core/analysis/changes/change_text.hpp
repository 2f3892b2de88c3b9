#pragma once

#include "core/analysis/changes/changes.hpp"

namespace clferry {

/// The columns of a comparison, in the window, the terminal and the report.
enum class ChangeColumn : std::uint8_t { before, after, ratio, interval, verdict, note };
constexpr auto namesOf(ChangeColumn) {
  return names("Baseline", "Median time", "Change", "95% interval", "Verdict", "Notes");
}

std::string_view explain(ChangeColumn column);
/// The case's id, marked if it is a reference, which `summaryOf` does not count.
std::string titleOf(const Change& change);
std::string cellText(const Change& change, ChangeColumn column);

/// One sentence on the chosen cases: how many changed, and which changed most.
std::string summaryOf(const Changes& changes);

/// Sentences on what differs between the runs, and on whether the machine itself moved.
std::vector<std::string> caveatsOf(const Changes& changes);

/// Why a case fails the regression gate, or why its passing proves little. Empty if neither is so.
std::string gateRemarkOn(const Change& change, double tolerance);

/// "Device: A → B. Size: …". Empty if nothing differs.
std::string describeDifferences(std::span<const Run* const> runs);

}  // namespace clferry
