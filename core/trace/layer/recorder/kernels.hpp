#pragma once

#include "core/trace/layer/recorder/objects.hpp"

namespace clferry::layer::recorder {

struct Program {
  Id device = 0;
  std::uint64_t text = 0;  ///< A hash of what it was made from.
  // Once it is built.
  Id id = 0;
  std::uint64_t code = 0;  ///< As in format::Kernel.
  bool allowsUnevenGroups = false;
};
using Programs = Handles<cl_program, Program>;

struct Kernel {
  Id id = 0;
  std::vector<format::Argument> arguments{};
  /// It can reach memory that its arguments do not name.
  bool reachesFurther = false;
  Id recordedArguments = 0;  ///< 0 after a change.
};
using Kernels = Handles<cl_kernel, Kernel>;

/// The Id of a format::Kernel, which all kernels of that name and program share.
Id addKernel(const std::string& name, const Program& program);

}  // namespace clferry::layer::recorder
