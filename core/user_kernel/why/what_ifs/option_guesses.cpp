#include "core/user_kernel/why/what_ifs/option_guesses.hpp"

#include "core/base/numbers.hpp"
#include "core/user_kernel/description/geometry.hpp"
#include "core/user_kernel/description/rewriting.hpp"
#include "core/user_kernel/description/source_text.hpp"

namespace clferry::user {
namespace {

/// In the groups in which it really ran. None if the driver chose them, or if there are several
/// launches.
std::optional<Configuration> givenInItsGroups(const WhatIfBasis& basis) {
  Configuration given = basis.given.spec.configuration.value();
  given.local = launchedGroup(basis.given.parameters, 0);
  const bool known = !given.local.empty() && basis.description().launches.size() == 1;
  return known ? std::optional(given) : std::nullopt;
}

std::size_t doubled(std::size_t value, int doublings) {
  return doublings > 0 ? value * 2 : value / 2;
}

/// `doublings` is 1 or −1.
void addGuesses(std::vector<Configuration>& guesses, const Configuration& given,
                const Launch& launch, const std::string& name, std::size_t value, int doublings) {
  const Rewrite alone{.regroups = !given.local.empty(),
                      .option = Define{name, std::to_string(doubled(value, doublings))}};
  Configuration following = given;
  Rewrite asManyGroups = alone;
  Rewrite fewerItemsElsewhere = alone;
  for (std::size_t i = 0; i < given.local.size(); ++i) {
    if (given.local[i] == value) following.local[i] = doubled(value, doublings);
    (given.local[i] == value ? asManyGroups : fewerItemsElsewhere).doublings.at(i) =
        given.local[i] == value ? doublings : -doublings;
  }
  // Local memory that the host passes would have to grow too, and no check sees an overrun there.
  const bool passesLocalMemory = std::ranges::any_of(
      launch.arguments, [](auto& each) { return each.parameter.kind == ArgumentKind::local; });
  if (passesLocalMemory && (doublings > 0 || following != given)) return;
  if (following == given) {
    // It may be a work-item's share of the data.
    for (std::size_t i = 0; i < given.local.size(); ++i) {
      Rewrite share = alone;
      share.doublings.at(i) = -doublings;
      guesses.push_back(withRewrite(given, share));
    }
    return guesses.push_back(withRewrite(given, alone));
  }
  for (const Rewrite& each : {alone, asManyGroups, fewerItemsElsewhere}) {
    const Configuration guess = withRewrite(following, each);
    if (std::ranges::count(guesses, guess) == 0) guesses.push_back(guess);
  }
}

}  // namespace

std::vector<Configuration> otherRanges(const WhatIfBasis& basis) {
  const auto given = givenInItsGroups(basis);
  std::vector<Configuration> guesses;
  if (!given || !loopsOverItsData(basis.description().launches.front(), basis.description()))
    return guesses;
  for (const int doublings : {4, 2, -2})
    guesses.push_back(withRewrite(*given, {.doublings = {doublings}}));
  return guesses;
}

std::vector<Configuration> otherOptions(const WhatIfBasis& basis) {
  constexpr std::size_t mostGuesses = 24;
  const Description& description = basis.description();
  const Launch& launch = description.launches.front();
  const std::vector tokens = tokensOf(description.source);
  const auto given = givenInItsGroups(basis);
  std::vector<Configuration> guesses;
  for (const auto& [name, spelt] : definesIn(description.options)) {
    const auto value = parseNumber<std::size_t>(spelt, 2, 512);
    if (!value || !std::has_single_bit(*value) || guesses.size() >= mostGuesses ||
        std::ranges::count(tokens, name, &SourceToken::text) == 0)
      continue;
    for (const int doublings : {1, -1}) {
      addGuesses(guesses, given.value_or(basis.given.spec.configuration.value()), launch, name,
                 *value, doublings);
    }
  }
  return guesses;
}

}  // namespace clferry::user
