#pragma once

#include <map>

#include "core/trace/layer/common/kernels.hpp"
#include "core/trace/layer/common/owned.hpp"
#include "core/trace/layer/common/queries.hpp"
#include "core/trace/layer/tuning_files.hpp"

namespace clferry::layer::tuned {

namespace tuning = trace::tuning;

struct Code;

/// The table beneath this fix.
inline Table& driver() { return shared<Table, Code>(); }

using Arguments = KernelArguments<Code>;

/// What one of the program's programs was built from.
struct Code {
  static bool followsArguments() { return true; }

  std::string source{};
  std::string binary{};
  std::string options{};
  std::uint64_t hash = 0;  ///< 0 before the build, and where it cannot be known.
  /// Built for the changes that rewrite it, or null if that failed. The lock guards them.
  std::map<const tuning::Change*, Owned<cl_program>> rewritten{};
};

/// Of a kernel that an entry or `clferry tune` names. Any other has no code.
struct Kernel {
  std::string name{};
  std::shared_ptr<Code> code{};

  explicit operator bool() const { return code != nullptr; }
};

/// Follows the kernels with these names.
void followCode(Table& table, std::vector<std::string> names);
Kernel kernelOf(cl_kernel handle);

tuning::Subject subjectOf(const KernelLaunch& launch, const Kernel& kernel);

/// A new kernel object with the change's source and these arguments. Null if it cannot be made.
Owned<cl_kernel> twinFor(const tuning::Change& change, cl_kernel handle, const Kernel& kernel,
                         std::span<const KernelArgument> arguments);

/// The launch with another kernel object and shape.
cl_int enqueue(const KernelLaunch& launch, cl_kernel kernel, const tuning::Shape& shape,
               cl_event* event);

}  // namespace clferry::layer::tuned
