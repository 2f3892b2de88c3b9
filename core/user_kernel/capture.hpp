#pragma once

#include <QDir>
#include <QTemporaryDir>
#include <map>
#include <string>
#include <vector>

namespace clferry::user {

/// Saves one launch of a traced program's kernel as a description, KERNEL.toml, with its source and
/// data in the folder KERNEL-capture.
class Capture {
 public:
  /// Throws InputError.
  Capture(const std::string& kernel, const QString& folder);

  /// For the program's environment. They also turn off the kernel caches that clferry knows of.
  [[nodiscard]] std::map<std::string, std::string> variables() const;

  /// Once the program has ended, having launched these kernels. Gives the description's path. If
  /// the name is taken, it is KERNEL-2.toml with KERNEL-2-capture, and so on. Throws InputError.
  QString finish(const std::vector<std::string>& launched);

 private:
  std::string kernel_;
  QDir folder_;
  QTemporaryDir scratch_;
};

}  // namespace clferry::user
