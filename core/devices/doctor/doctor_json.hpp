#pragma once

#include "core/devices/doctor/diagnosis.hpp"

// Each value is one line of JSON, as in core/run/json.hpp.
namespace clferry::doctor {

/// What `clferry doctor --json` prints. docs/doctor.md describes it.
std::string encode(const Diagnosis& diagnosis);

std::string encode(const Loading& loading);
/// Throws std::invalid_argument.
Loading decodeLoading(std::string_view line);

/// Why a device did not build and run a kernel. Empty if it did.
std::string encodeProof(const std::string& failure);
/// Throws std::invalid_argument.
std::string decodeProof(std::string_view line);

}  // namespace clferry::doctor
