#pragma once

#include <filesystem>

namespace clferry {

/// A claim on a name in a folder. It is no file, and ends with the process however that ends.
class NameLock {
 public:
  explicit NameLock(const std::filesystem::path& file);
  ~NameLock();
  NameLock(const NameLock&) = delete;
  NameLock& operator=(const NameLock&) = delete;

  /// Whether another has it too, in this process or any other.
  [[nodiscard]] bool contested() const;

 private:
  int folder_;
  std::size_t key_;
};

}  // namespace clferry
