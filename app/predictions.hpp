#pragma once

#include "app/command.hpp"
#include "core/lessons/judge.hpp"

namespace clferry {

/// Of each claim. None where the student passes.
using Predictions = std::vector<std::optional<Ruling>>;

/// From the letters of --predict; without them, a pass for each claim. Throws InputError.
Predictions parsePredictions(const Word& letters, const Lesson& lesson);

/// Whether someone sees the questions and can type the answers.
bool canAskStudent();
Predictions askForPredictions(const Lesson& lesson);

}  // namespace clferry
