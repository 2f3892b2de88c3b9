#pragma once

#include <string>

namespace clferry {

/// "CL_INVALID_VALUE", or "error -9999" for a code that the specification does not have.
std::string nameOfError(int code);

}  // namespace clferry
