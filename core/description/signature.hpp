#pragma once

#include "core/base/device.hpp"
#include "core/description/description.hpp"

// What the driver's compiler says of the user's source.
namespace clferry::user {

struct Signature {
  std::string name;
  std::vector<Parameter> parameters{};
  std::vector<std::size_t> requiredGroup{};  ///< Empty unless it has reqd_work_group_size.
  Bytes localMemory = 0;
};

/// A worker builds the source with each of the options in turn, until that succeeds.
struct BuildOrder {
  DeviceInfo device;
  std::string source;
  std::vector<std::string> options;
};

/// Of one try.
struct BuildReport {
  bool built = false;
  std::string log{};
  std::vector<Signature> kernels{};
};

/// One error or warning of a build log.
struct Diagnostic {
  std::string file;
  std::size_t line = 0;
  std::size_t column = 0;
  std::string text;
  bool error = true;
};

/// A file's name without what could be mistaken in a #line or in a log.
std::string nameInLog(const std::string& fileName);

/// NVIDIA's compiler ignores #line. This gives its places the files and lines that the marks say.
std::string withMarkedLines(const std::string& log, const std::string& source);

/// Those that name a line.
std::vector<Diagnostic> diagnosticsIn(const std::string& log);
/// "blur.cl:3:5: use of undeclared identifier 'x'"
std::string describe(const Diagnostic& diagnostic);
/// The first error, or else the log's first line.
std::string firstErrorIn(const std::string& log);

}  // namespace clferry::user
