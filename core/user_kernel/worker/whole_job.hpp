#pragma once

#include "core/user_kernel/worker/subject.hpp"

namespace clferry::user {

/// The route of a round trip or a stream that has the user's kernel in its middle.
std::unique_ptr<Route> wholeJob(const BenchmarkInfo& info, const Setup& setup, Subject& subject);

}  // namespace clferry::user
