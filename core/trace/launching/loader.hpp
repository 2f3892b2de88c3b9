#pragma once

#include <QString>

#include "core/base/system/inheritance.hpp"

namespace clferry::trace {

/// Sees to it that `program` gets an OpenCL loader that takes layers. Where its own does not, the
/// environment is changed to give it ocl-icd, with the same drivers in the same order.
/// Returns what would explain it if no process loaded a layer all the same. Throws InputError.
std::string provideLoader(const QString& program, Environment& environment);

}  // namespace clferry::trace
