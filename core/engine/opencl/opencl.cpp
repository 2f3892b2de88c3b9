#include "core/engine/opencl/opencl.hpp"

#include <new>

#include <fmt/format.h>

#include "core/base/error_codes.hpp"

namespace clferry {

std::string describe(const std::exception& error) {
  if (const auto* call = dynamic_cast<const cl::Error*>(&error)) {
    return fmt::format("{} failed with {}", call->what(), nameOfError(call->err()));
  }
  if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr) {
    return "the host ran out of memory; try a smaller frame";
  }
  return error.what();
}

}  // namespace clferry
