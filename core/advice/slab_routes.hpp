#pragma once

#include "core/advice/question.hpp"

namespace clferry::advice {

/// Whether the volume can go through the device in overlapped slabs. A user's kernel may need its
/// neighbours, so it gets the whole.
bool streamsSlabs(const Question& question);

/// Gives each route that can move a volume in slabs a case for each slab that is worth trying:
/// those of the question, or else a slice, about 4 MiB and about 32 MiB.
void addSlabRoutes(Plan& plan, const Question& question);

}  // namespace clferry::advice
