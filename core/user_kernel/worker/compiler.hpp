#pragma once

#include "core/engine/opencl/device.hpp"
#include "core/user_kernel/description/signature.hpp"

namespace clferry::user {

// NOLINTNEXTLINE(bugprone-exception-escape): the bindings' own moves may throw.
struct Build {
  cl::Program program;
  std::string failure{};    ///< The log, or a reason. Empty unless the build failed.
  std::string ownDefine{};  ///< One that was given, and that the source then sets for itself.
};

/// The log is as the driver wrote it.
Build compile(const Device& device, const std::string& source, const std::string& options);

/// It fails if the source overrides one of the defines. The log has the user's files and lines.
Build compileWith(const Device& device, const std::string& source, std::string options,
                  std::span<const Define> defines);

/// Builds the user's source, once for each set of defines.
class Compiler {
 public:
  explicit Compiler(std::string source) : source_(std::move(source)) {}

  /// Throws InputError with the first error, or Unsupported if it needs too much local memory.
  const cl::Program& program(const Device& device, const std::string& options,
                             const std::vector<Define>& defines);

 private:
  std::string source_;
  cl::Context context_;
  std::map<std::string, Build> builds_;
};

/// What the driver says of a kernel. That leaves open what a typedef or a struct stands for.
Signature signatureOf(const cl::Kernel& kernel, const Device& device);

}  // namespace clferry::user
