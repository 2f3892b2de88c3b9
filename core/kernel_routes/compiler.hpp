#pragma once

#include <functional>

#include "core/description/signature.hpp"
#include "core/engine/opencl/device.hpp"

namespace clferry::user {

/// Builds the user's source, once for each set of options.
class Compiler {
 public:
  explicit Compiler(std::string source) : source_(std::move(source)) {}

  /// Throws InputError with the first error, or Unsupported if it needs too much local memory.
  const cl::Program& program(const Device& device, const std::string& options);

 private:
  // NOLINTNEXTLINE(bugprone-exception-escape): the bindings' own moves may throw.
  struct Built {
    cl::Program program;
    std::string failure;
  };

  std::string source_;
  cl::Context context_;
  std::map<std::string, Built> builds_;
};

/// Leaves the type of a typedef's name unknown.
Signature signatureOf(const cl::Kernel& kernel, const Device& device);

/// Tells of each try. The signatures have their typedefs resolved.
void tryBuilds(const BuildOrder& order, const std::function<void(const BuildReport&)>& tell);

}  // namespace clferry::user
