#pragma once

#include <string>

#include "core/base/settings.hpp"

// The defines of the kernels that calculate.
namespace clferry {

/// Those that kernels/values.h asks for.
std::string valueOptions(PixelType pixel);

/// Those and the filter's.
std::string gaussianOptions(const Settings& settings);

/// A number as OpenCL C source, exactly, in the type that such pixels are calculated in.
std::string literal(double value, PixelType pixel);

}  // namespace clferry
