#pragma once

#include <QString>
#include <cstdint>
#include <string_view>

namespace clferry {

enum class FileKind : std::uint8_t {
  run,
  trace,
  csv,
  json,
  html,
  markdown,
  svg,
  png,
  tiff,
  npy,
  nifti,
  raw,
  code,  ///< That clferry wrote, and that nobody has changed since. See `sealed`.
  dicom,
  headedVolume,  ///< MetaImage, NRRD, or either half of a NIfTI pair.
  other          ///< Such as a kernel, a description, a lesson or a program.
};

/// "a saved run"
std::string_view describe(FileKind kind);

/// What a name promises.
FileKind kindByEnding(const QString& path);

/// What is in the file, or else what its name promises. A pipe is not read.
FileKind kindOf(const QString& path);

/// The code with a last line, a comment, by which `kindOf` tells that it is unchanged. The name
/// gives the language.
QByteArray sealed(std::string_view code, const QString& path);

}  // namespace clferry
