#pragma once

#include <QLockFile>
#include <QString>

namespace clferry {

/// While it lives, no clferry can take another for that file, under any link to it. It is a hidden
/// file beside that one, and counts for nothing once its owner has died.
class WriteLock {
 public:
  /// Throws InputError if the file is taken. Any other obstacle is left for the write to report.
  explicit WriteLock(const QString& path);

 private:
  QLockFile lock_;
};

}  // namespace clferry
