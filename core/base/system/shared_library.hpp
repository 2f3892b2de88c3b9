#pragma once

#include <filesystem>
#include <string>

namespace clferry {

/// A library that is loaded at run time and never unloaded, since drivers keep threads that would
/// outlive their code.
class SharedLibrary {
 public:
  /// `name` is a path, or a file name for the system to search for.
  explicit SharedLibrary(const std::string& name);

  [[nodiscard]] bool loaded() const { return handle_ != nullptr; }
  /// Why it was not loaded, in the system's words.
  [[nodiscard]] const std::string& reason() const { return reason_; }
  /// There is no such library, as opposed to one that is damaged or lacks another.
  [[nodiscard]] bool missing() const { return missing_; }
  /// The file that was loaded, with links followed, or an empty path.
  [[nodiscard]] std::filesystem::path file() const;

  /// Null if there is no such symbol, or the library was not loaded.
  template <class Pointer>
  [[nodiscard]] Pointer find(const char* symbol) const {
    // NOLINTNEXTLINE(*-reinterpret-cast)
    return reinterpret_cast<Pointer>(address(symbol));
  }

 private:
  [[nodiscard]] void* address(const char* symbol) const;

  void* handle_;
  std::string reason_;
  bool missing_ = false;
};

}  // namespace clferry
