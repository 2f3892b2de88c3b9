#pragma once

#include <string_view>

namespace clferry::kernels {

/// The text of a .cl or .cu file. Its one kernel has the file's name and the arguments
/// (in, out, width, height), and touches no memory when width and height are 0.
struct Source {
  std::string_view name;
  std::string_view text;
  const Source* header = nullptr;  ///< Goes before a text that is not from this folder.
};

}  // namespace clferry::kernels
