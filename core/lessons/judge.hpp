#pragma once

#include "core/lessons/lesson.hpp"

namespace clferry {

/// In rising order of how much one test's ruling decides its claim's.
enum class Ruling : std::uint8_t { holds, inconclusive, notTestable, doesNotHold };
constexpr auto namesOf(Ruling) {
  return names("holds", "inconclusive", "not testable here", "does not hold");
}

struct Judgement {
  Ruling ruling = Ruling::inconclusive;
  std::vector<std::string> evidence;  ///< The figures of each test, or why there are none.
  /// It is inconclusive though its figures are precise: the truth lies at the claim's own margin.
  bool borderline = false;

  /// The ruling, as it is shown.
  [[nodiscard]] std::string_view verdict() const {
    return borderline ? "borderline" : name(ruling);
  }
};

/// Judges a claim by the one comparison, from this run's figures alone. `doubt` widens their
/// intervals.
Judgement judge(const Claim& claim, const Run& run, const Results& results,
                const CaseIndices& cases, double doubt = 1);

}  // namespace clferry
