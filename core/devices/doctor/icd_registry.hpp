#pragma once

#include "core/devices/doctor/facts.hpp"

// Where an ICD loader looks for drivers. docs/doctor.md has the rules of each kind of loader.
namespace clferry {

/// Learns from the loader's file which of the variables that are set it obeys.
doctor::Loader describeLoader(const doctor::Loading& loading);

/// Each library that a variable or the loader's own folder names, whether or not it is used.
std::vector<doctor::Driver> namedDrivers(const doctor::Loader& loader);

}  // namespace clferry
