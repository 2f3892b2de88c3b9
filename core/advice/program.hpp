#pragma once

#include "core/advice/answer.hpp"

namespace clferry::advice {

/// A complete C++17 program that takes one of the answer's routes on its device, checks the result
/// and times the same span as the benchmark. It is made from resources/programs.
std::string programFor(const Ranked& route, const Answer& answer);

}  // namespace clferry::advice
