#pragma once

#include <optional>

#include "core/devices/doctor/diagnosis.hpp"

// What is wrong with devices that a run finds but cannot use.
namespace clferry::doctor {

/// It is too old, or its kernel failed. `device` is one of `facts.together`.
std::optional<std::string> whyUnusable(const Facts& facts, const DeviceInfo& device);

/// Nothing if PoCL's kernel cache can be written.
std::optional<Problem> cacheProblem(const Facts& facts);

/// Nothing for a device that can be used.
std::optional<Problem> deviceProblem(const Facts& facts, const DeviceInfo& device);

}  // namespace clferry::doctor
