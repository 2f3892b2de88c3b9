#include "core/lessons/claim.hpp"

#include <regex>

#include <fmt/format.h>

#include "core/base/errors.hpp"
#include "core/base/numbers.hpp"

namespace clferry {
namespace {

Term parseTerm(const std::string& text) {
  const auto dot = text.find('.');
  if (dot == std::string::npos) return {text};
  const std::string word = text.substr(dot + 1);
  if (const auto measure = fromName<Measure>(word)) return {text.substr(0, dot), *measure};
  return {text.substr(0, dot), Phase{word}};
}

}  // namespace

ClaimTest parseClaimTest(std::string_view text) {
  static const std::regex outcomes(R"( *([\w-]+) +is +([\w-]+) *)");
  static const std::regex times(R"( *([\w.-]+) *([<=>]) *(?:([^ *]+) *\* *)?([\w.-]+) *)");
  constexpr std::size_t longest = 200;  // The regex engine recurses for each character.
  const std::string whole(text.substr(0, longest));
  std::smatch parts;
  if (text.size() <= longest && std::regex_match(whole, parts, outcomes)) {
    if (const auto outcome = fromName<Outcome>(parts.str(2)))
      return OutcomeTest{parts[1], *outcome};
    throw InputError(
        fmt::format("'{}' is not an outcome; choose from {}", parts.str(2), nameList<Outcome>()));
  }
  if (text.size() > longest || !std::regex_match(whole, parts, times)) {
    throw InputError(fmt::format(
        "'{}' is not a test; write one such as 'a < b', 'a = b', 'a > 2 * b' or 'a is ok'", whole));
  }
  const auto factor = parts[3].matched ? parseNumber(parts.str(3), 1e-6, 1e6) : 1;
  if (!factor) {
    throw InputError(
        fmt::format("'{}' is not a factor; write a number above 0, such as 1.5", parts.str(3)));
  }
  return TimeTest{parseTerm(parts[1]), fromName<Relation>(parts.str(2)).value(), *factor,
                  parseTerm(parts[4])};
}

std::vector<std::string> caseNamesOf(const ClaimTest& test) {
  if (const auto* times = std::get_if<TimeTest>(&test))
    return {times->left.caseName, times->right.caseName};
  return {std::get<OutcomeTest>(test).caseName};
}

}  // namespace clferry
