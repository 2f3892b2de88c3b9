#pragma once

#include <cstdint>
#include <cstring>
#include <optional>
#include <span>

#include <sys/uio.h>

namespace clferry::trace {

using Address = std::uintptr_t;

/// The memory of a process, which may be this one.
class ProcessMemory {
 public:
  /// The system does the reading, so a bad address only fails. The process does not notice.
  explicit ProcessMemory(pid_t process) : process_(process) {}
  /// Much faster, for this process's addresses that are known to be good.
  static ProcessMemory trusted() { return ProcessMemory(0); }

  [[nodiscard]] bool read(Address address, std::span<std::byte> into) const {
    if (address == 0) return false;
    void* from = reinterpret_cast<void*>(address);  // NOLINT(*-reinterpret-cast,*-int-to-ptr)
    if (process_ == 0) {
      std::memcpy(into.data(), from, into.size());
      return true;
    }
    const iovec here{into.data(), into.size()};
    const iovec there{from, into.size()};
    return process_vm_readv(process_, &here, 1, &there, 1, 0) == std::ssize(into);
  }

  template <class T = Address>
  [[nodiscard]] std::optional<T> at(Address address) const {
    T value{};
    if (!read(address, std::as_writable_bytes(std::span(&value, 1)))) return std::nullopt;
    return value;
  }

 private:
  pid_t process_;
};

}  // namespace clferry::trace
