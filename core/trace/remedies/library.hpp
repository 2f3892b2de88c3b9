#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/trace/lines/origin.hpp"

// What clferry knows of the libraries that call OpenCL. Each has a file in resources/remedies.
namespace clferry::trace {

struct Remedy {
  std::string text{};
  std::string code{};  ///< A line or two in the library's own language.
};

struct Library {
  std::string name;                ///< "PyOpenCL"
  std::vector<std::string> parts;  ///< Its names in a stack: "pyopencl", "pyopencl.array".
  bool inPython = false;           ///< Its remedies' code is.
  /// By rule and part. An empty part stands for all.
  std::map<std::pair<std::string, std::string>, Remedy> remedies{};
  /// A binding's own names for OpenCL's. Any other library has none, and makes its calls itself.
  std::map<std::string, std::string> words{};
  std::optional<Remedy> cpuPath{};  ///< How to do its work without OpenCL.
};

/// Throws an InputError that starts with its line.
Library parseLibrary(std::string_view text);
std::span<const Library> knownLibraries();
/// The one that the user's code called, or null if that is none of them.
const Library* libraryOf(const Origin& origin);

}  // namespace clferry::trace
