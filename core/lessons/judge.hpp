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
};

/// Judges a claim by the one comparison, from this run's figures alone.
Judgement judge(const Claim& claim, const Run& run, const Results& results,
                const CaseIndices& cases);

}  // namespace clferry
