// What every header of the library shares. docs/library.md is the guide.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

// NOLINTNEXTLINE(cppcoreguidelines-macro-usage)
#define CLFERRY_API __attribute__((visibility("default")))

// OpenCL's own handles. Including its header here would choose a version of it for the program.
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
using cl_command_queue = struct _cl_command_queue*;
using cl_device_id = struct _cl_device_id*;
using cl_event = struct _cl_event*;
using cl_mem = struct _cl_mem*;
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

namespace clferry::v1 {

/// All that the library throws, but for std::bad_alloc. The message is one line with the cause.
class CLFERRY_API Error : public std::runtime_error {
 public:
  enum class Kind : std::uint8_t {
    input,     ///< An argument is wrong, or past a limit. Nothing was changed.
    noDevice,  ///< There is no OpenCL device.
    device,    ///< The driver failed, or the device cannot do this.
  };

  Error(Kind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}

  [[nodiscard]] Kind kind() const { return kind_; }

 private:
  Kind kind_;
};

}  // namespace clferry::v1

// Programs write clferry::NAME. Inside the library, those names belong to types that may change.
#ifndef CLFERRY_INSIDE_LIBRARY
namespace clferry {
using namespace v1;
}
#endif
