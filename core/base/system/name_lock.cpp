#include "core/base/system/name_lock.hpp"

#include <fcntl.h>
#include <unistd.h>

namespace clferry {
namespace {

/// Each name stands for one byte of the folder. Gives the type of lock that `command` leaves.
short lockFolderByte(int folder, std::size_t key, int command, short type) {
  struct flock byte{};
  byte.l_type = type;
  byte.l_start = static_cast<off_t>(key >> 2U);
  byte.l_len = 1;
  return fcntl(folder, command, &byte) == 0 ? byte.l_type : short{F_UNLCK};  // NOLINT(*-vararg)
}

}  // namespace

// A folder opens only for reading, and so takes only shared locks.
NameLock::NameLock(const std::filesystem::path& file)
    // NOLINTNEXTLINE(*-vararg)
    : folder_(::open(("." / file).parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)),
      key_(std::hash<std::string>()(file.filename().string())) {
  lockFolderByte(folder_, key_, F_OFD_SETLK, F_RDLCK);
}

// A child that has yet to start its program shares the lock, so closing is not enough.
NameLock::~NameLock() {
  lockFolderByte(folder_, key_, F_OFD_SETLK, F_UNLCK);
  if (folder_ >= 0) close(folder_);
}

bool NameLock::contested() const {
  return lockFolderByte(folder_, key_, F_OFD_GETLK, F_WRLCK) != F_UNLCK;
}

}  // namespace clferry
