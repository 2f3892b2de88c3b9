#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

struct Dwfl;
struct Dwfl_Module;

namespace clferry::trace {

/// Each member is empty, or 0, where it is not known.
struct SourcePlace {
  std::string function;  ///< With its namespaces, and without its parameters.
  std::string file{};
  int line = 0;
};

/// What a program's or a library's file says of its own addresses.
class DebugInfo {
 public:
  /// A file that cannot be read knows nothing.
  explicit DebugInfo(const std::string& path);

  /// The innermost first, and then each that it was inlined into.
  [[nodiscard]] std::vector<SourcePlace> placesAt(std::uint64_t address) const;

 private:
  struct Unit {
    std::uint64_t end = 0;
    std::uint64_t offset = 0;  ///< Of its entry in the debug information.
  };

  std::unique_ptr<Dwfl, void (*)(Dwfl*)> session_;
  Dwfl_Module* module_ = nullptr;
  /// By where each piece of their code starts. Clang writes no such table into the file.
  std::map<std::uint64_t, Unit> units_;
};

}  // namespace clferry::trace
