#pragma once

#include <string>
#include <string_view>

#include "core/run/events.hpp"

/// How the supervisor and the worker talk.
///
///   clferry-worker list           sends the catalog
///   clferry-worker survey         sends the catalog, then the inventory
///   clferry-worker load LIBRARY   loads it, and sends how that went
///   clferry-worker try LIBRARY    the same, then sends the inventory
///   clferry-worker prove INDEX    builds and runs a kernel on that device, and sends how that went
///   clferry-worker run DIR        reads an assignment from standard input, and sends events
///   clferry-worker build          reads a BuildOrder, and sends a BuildReport for each try
///   clferry-worker once DIR       reads an assignment, launches its first case once on the first
///                                 device, and sends the CaseFinished. This is for Oclgrind.
///
/// It sends lines of JSON on the channel of core/base/system/process.hpp; what it prints is the
/// log. A worker stops when its standard input ends, so it cannot outlive its supervisor.
namespace clferry::protocol {

/// Pixels cross as raw files in DIR. The supervisor writes this one for the user's frame.
inline constexpr std::string_view imageFile = "image";
/// And a file in this one for each entry of the assignment's data.
inline constexpr std::string_view dataFolder = "data";

/// The worker writes this one before it sends the picture, unless DIR lacks `pictureFolder`.
inline constexpr std::string_view pictureFolder = "pictures";
inline std::string pictureFile(const Picture& picture) {
  return std::string(pictureFolder) + "/" + std::string(name(picture.kind)) +
         (picture.caseIndex ? std::to_string(*picture.caseIndex) : "");
}

}  // namespace clferry::protocol
