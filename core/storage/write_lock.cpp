#include "core/storage/write_lock.hpp"

#include "core/storage/save_file.hpp"

namespace clferry {

WriteLock::WriteLock(const QString& path) : lock_(behindLinks(path.toStdString())) {
  if (isSpecialFile(path) || !lock_.contested()) return;
  throw writeError(path,
                   "another clferry is writing it; wait for that one, or choose another name");
}

}  // namespace clferry
