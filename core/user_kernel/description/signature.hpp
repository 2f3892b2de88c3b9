#pragma once

#include "core/base/device.hpp"
#include "core/user_kernel/description/description.hpp"

// What the driver's compiler says of the user's source.
namespace clferry::user {

struct Signature {
  std::string name;
  std::vector<Parameter> parameters{};
  std::vector<std::size_t> requiredGroup{};  ///< Empty unless it has reqd_work_group_size.
  Bytes localMemory = 0;
  /// In how many it asks for its place. None if that is known only as it runs.
  std::optional<std::size_t> dimensions{};
  std::map<std::string, ImageAccess> accesses{};  ///< Of those images for which it is known.
};

/// A worker builds the source with each set of defines in turn, until that succeeds.
struct BuildOrder {
  DeviceInfo device;
  std::string source;
  std::string options;
  std::vector<Configuration> sets;
};

/// Of one try.
struct BuildReport {
  bool built = false;
  std::string log{};
  std::vector<Signature> kernels{};
  std::string ownDefine{};  ///< One that was given, and that the source then sets for itself.
};

/// Why such a define cannot be tuned, and the way out.
std::string whyNotTunable(const std::string& ownDefine);

/// One error or warning of a build log.
struct Diagnostic {
  std::string file;
  std::size_t line = 0;
  std::size_t column = 0;
  std::string text;
  bool error = true;
};

/// NVIDIA's compiler ignores #line. This gives its places the files and lines that the marks say.
std::string withMarkedLines(const std::string& log, const std::string& source);

/// Those that name a line.
std::vector<Diagnostic> diagnosticsIn(const std::string& log);
/// "blur.cl:3:5: use of undeclared identifier 'x'"
std::string describe(const Diagnostic& diagnostic);
/// The first error, or else the log's first line.
std::string firstErrorIn(const std::string& log);

}  // namespace clferry::user
