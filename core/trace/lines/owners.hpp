#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// Whose code a file holds, as its path tells.
namespace clferry::trace {

struct Owner {
  enum class Is : std::uint8_t {
    program,      ///< The user's script, or the program's own file.
    library,      ///< A shared library is the user's own only where its debug information says so.
    system,       ///< The language's own library, or code that was generated.
    interpreter,  ///< Python's own binary.
    waiting,      ///< A part of Python's library in which a thread waits for another.
  };

  Is is = Is::system;
  std::string library{};  ///< As in LibraryCall.
};

Owner ownerOfScript(std::string_view path);
Owner ownerOfModule(std::string_view path);
/// Whether the module came with the system or a package, and so holds none of the user's lines.
bool isInstalled(std::string_view module);

}  // namespace clferry::trace
