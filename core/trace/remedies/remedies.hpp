#pragma once

#include "core/trace/remedies/library.hpp"
#include "core/trace/rules/rules.hpp"

namespace clferry::trace {

/// Gives the finding its mend, in the terms of the library through which its call was made.
void addRemedy(Finding& finding, const Proposal& proposal, const Origin& origin);

/// With no code if that is not in the program's language.
Remedy asFitsProgram(Remedy remedy, const Library& library, const Origin& origin);

}  // namespace clferry::trace
