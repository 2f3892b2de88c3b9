#include "app/predictions.hpp"

#include <iostream>

#include <fmt/format.h>

#include "app/output.hpp"
#include "core/base/system/terminal.hpp"
#include "core/base/wording.hpp"
#include "core/storage/printable.hpp"

namespace clferry {
namespace {

std::optional<Ruling> predictionOf(char letter) {
  if (letter == 'y' || letter == 'Y') return Ruling::holds;
  return letter == 'n' || letter == 'N' ? std::optional(Ruling::doesNotHold) : std::nullopt;
}

}  // namespace

Predictions parsePredictions(const Word& letters, const Lesson& lesson) {
  Predictions predictions(lesson.claims.size());
  if (!letters) return predictions;
  if (letters->size() != predictions.size() ||
      letters->find_first_not_of("ynYN-") != std::string::npos) {
    throw InputError(fmt::format("--predict cannot be '{}'; give y, n or - for each of the {}",
                                 *letters, countOf(predictions.size(), "claim")));
  }
  std::ranges::transform(*letters, predictions.begin(), predictionOf);
  return predictions;
}

bool canAskStudent() { return isTerminal(Stream::input) && isTerminal(Stream::output); }

Predictions askForPredictions(const Lesson& lesson) {
  Predictions predictions;
  for (const Claim& claim : lesson.claims) {
    std::cerr << fmt::format("{}. {}\n   Will it hold here? [y/n, or Enter to pass] ",
                             predictions.size() + 1, printable(claim.says));
    std::string answer;
    std::getline(std::cin, answer);
    const auto letter = answer.find_first_not_of(' ');
    predictions.push_back(letter == std::string::npos ? std::nullopt
                                                      : predictionOf(answer[letter]));
  }
  return predictions;
}

}  // namespace clferry
