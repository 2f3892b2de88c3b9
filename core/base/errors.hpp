#pragma once

#include <stdexcept>

namespace clferry {

/// A bad option, size or file. The message is one line: the cause, then the way out.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// There is no OpenCL device to run on. The message says what to install.
class NoDeviceError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Thrown by a benchmark's set-up that finds the machine lacking what no device query shows.
class Unsupported : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace clferry
