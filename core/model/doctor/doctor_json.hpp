#pragma once

#include "core/model/doctor/diagnosis.hpp"

// Each value is one line of JSON, as in core/model/json.hpp.
namespace clferry::doctor {

/// What `clferry doctor --json` prints. docs/doctor.md describes it.
std::string encode(const Diagnosis& diagnosis);

std::string encode(const Loading& loading);
/// Throws std::invalid_argument.
Loading decodeLoading(std::string_view line);

}  // namespace clferry::doctor
