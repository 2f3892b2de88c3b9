#pragma once

// The one place that configures the C++ bindings. Devices from OpenCL 1.2 on will do.
// Debian 12's bindings do not compile with a minimum of 1.2 and a later target, so what came after
// 1.2 is reached through the C API, behind a check at run time.
// NOLINTBEGIN(cppcoreguidelines-macro-usage)
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_TARGET_OPENCL_VERSION 300
// NOLINTEND(cppcoreguidelines-macro-usage)

#include <exception>
#include <string>

#include <CL/opencl.hpp>

namespace clferry {

/// For calls to the C API: throws as the bindings do.
inline void check(cl_int status, const char* call) {
  if (status != CL_SUCCESS) throw cl::Error(status, call);
}

/// One line. For an OpenCL error: the call and the name of its code.
std::string describe(const std::exception& error);

}  // namespace clferry
