#pragma once

#include <QString>

#include "core/base/system/name_lock.hpp"

namespace clferry {

/// While it lives, no clferry can take another for that file, under any link to it.
class WriteLock {
 public:
  /// Throws InputError if the file is taken. Any other obstacle is left for the write to report.
  explicit WriteLock(const QString& path);

 private:
  NameLock lock_;
};

}  // namespace clferry
