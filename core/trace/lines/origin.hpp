#pragma once

#include <climits>
#include <compare>
#include <string>
#include <string_view>
#include <vector>

namespace clferry::trace {

/// The last part of a path, as far as a file's name can go.
inline std::string fileNameIn(std::string_view path) {
  return std::string(path.substr(path.rfind('/') + 1, NAME_MAX));
}

/// A line of the user's own code. Where a stack shows none, it has no file and no number, and the
/// function is a library's public one, or else the name of a module.
struct Line {
  std::string file{};  ///< Its whole path.
  int number = 0;
  std::string function{};

  [[nodiscard]] bool isUsers() const { return number > 0; }
  /// "blur.py:41, in send_frame", or the function alone.
  [[nodiscard]] std::string text() const;

  auto operator<=>(const Line&) const = default;
};

/// A stack's way into a library.
struct LibraryCall {
  /// "pyopencl", "pyopencl.array", "opencv", "silx", "pyfai", "clblast" or "ffmpeg". Any other has
  /// the name of its package or its file, in lower case: "numpy".
  std::string library;
  /// "Array.__add__", "cv::GaussianBlur". Before Python 3.11 a method's has no class. Empty where
  /// the library's file has no symbols.
  std::string function{};

  bool operator==(const LibraryCall&) const = default;
};

/// Whose work a stack is.
struct Origin {
  Line line{};  ///< The innermost frame of the user's own code.
  /// The libraries between that line and OpenCL, the outermost first: silx, pyopencl.array,
  /// pyopencl. Python's and C's own libraries are left out.
  std::vector<LibraryCall> libraries{};
  bool inPython = false;
  /// It is in one of Python's own waits for another thread or process.
  bool awaitsOthers = false;

  /// The one that the user's code called. Empty if that called OpenCL itself.
  [[nodiscard]] std::string_view library() const {
    return libraries.empty() ? std::string_view() : libraries.front().library;
  }
};

}  // namespace clferry::trace
