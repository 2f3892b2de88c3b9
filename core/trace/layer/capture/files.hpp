#pragma once

// How the layer hands a captured launch to clferry: as files in a folder that clferry has made.
namespace clferry::capture {

inline constexpr const char* kernelVariable = "CLFERRY_CAPTURE";
inline constexpr const char* folderVariable = "CLFERRY_CAPTURE_FOLDER";

/// The process that makes this folder has the capture to itself. The next three are in it.
inline constexpr const char* takenFolder = "taken";
inline constexpr const char* sourceFile = "source.cl";
inline constexpr const char* optionsFile = "options";
/// Written last. Its lines have tabs between their fields, and the arguments come in their order:
///
///   range | offset | local   N...
///   shares                             the kernel has local memory of its own
///   value    NAME TYPE HEX
///   room     NAME BYTES                local memory
///   sampler  NAME NORMALIZED ADDRESSING FILTER     each counted from OpenCL's first constant
///   null     NAME
///   same     NAME EARLIER-NAME
///   buffer   NAME TYPE
///   image    NAME ORDER TYPE WIDTH HEIGHT
///
/// A buffer's or an image's bytes are in NAME.bin, and if the launch changed them, then in
/// NAME-expected.bin.
inline constexpr const char* launchFile = "launch";

/// Beside that folder: why the last try failed, and the way out.
inline constexpr const char* problemFile = "problem";

}  // namespace clferry::capture
