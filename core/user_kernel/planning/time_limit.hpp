#pragma once

#include "core/run/supervisor/job.hpp"

namespace clferry::user {

/// Throws InputError.
Millis parseTimeLimit(std::string_view seconds);

/// The tuning's part of a limit, where what-ifs follow it.
inline Millis partForTuning(Millis limit) { return limit * 0.4; }

/// Each of the job's runs ends after that time, but not before one configuration has been checked.
Job withTimeLimit(Job job, Millis limit);

}  // namespace clferry::user
