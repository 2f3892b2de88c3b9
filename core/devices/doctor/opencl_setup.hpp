#pragma once

#include "core/devices/doctor/facts.hpp"

// How OpenCL is set up on this computer, as far as files and variables tell. Nothing here loads a
// library or leaves a file.
namespace clferry {

/// The name under which the worker asks for the ICD loader.
inline constexpr const char* loaderLibrary = "libOpenCL.so.1";

/// Whether this is what the system prints when a program cannot start for want of the loader.
bool saysLoaderIsMissing(std::string_view message);

/// Everything but the probes, for a worker that has this loader.
doctor::Facts readOpenClSetup(const doctor::Loading& loader);

}  // namespace clferry
