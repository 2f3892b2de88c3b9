#pragma once

#include <string>
#include <variant>
#include <vector>

#include "core/base/statistics.hpp"
#include "core/run/events.hpp"

namespace clferry {

/// A time of a case, other than one of its phases. `early` and `late` are the mean time of a step
/// in the first and in the second half of its rounds.
enum class Measure : std::uint8_t { wall, event, cpu, early, late };
constexpr auto namesOf(Measure) { return names("wall", "event", "cpu", "early", "late"); }

/// `write`, `write.event` or `write.allocate`: a time of the case that the lesson calls `write`.
struct Term {
  std::string caseName;
  std::variant<Measure, Phase> time = Measure::wall;
};

enum class Relation : std::uint8_t { less, equal, greater };
constexpr auto namesOf(Relation) { return names("<", "=", ">"); }

/// `copied > 3 * written`
struct TimeTest {
  Term left;
  Relation relation = Relation::less;
  double factor = 1;
  Term right;
};

/// `image is unsupported`
struct OutcomeTest {
  std::string caseName;
  Outcome outcome = Outcome::ok;
};

using ClaimTest = std::variant<TimeTest, OutcomeTest>;

/// Throws InputError.
ClaimTest parseClaimTest(std::string_view text);

/// The cases that a test is about.
std::vector<std::string> caseNamesOf(const ClaimTest& test);

/// What a claim cannot be tested without.
enum class Need : std::uint8_t { gpu, cpu, severalCores, severalDevices, cuda };
constexpr auto namesOf(Need) {
  return names("gpu", "cpu", "several-cores", "several-devices", "cuda");
}

/// Something that people say. It holds if all of its tests do.
struct Claim {
  std::string says;
  std::string why;  ///< The mechanism, which is true whatever the verdict.
  std::vector<ClaimTest> tests{};
  std::vector<Need> needs{};
  double margin = defaultMargin;
  std::size_t testsLine = 0;  ///< In the lesson's file.
};

}  // namespace clferry
