#pragma once

#include <filesystem>

#include "core/base/frames/frame.hpp"

// Pixels cross between the two processes as raw files. Both calls throw std::system_error.
namespace clferry {

void writeFrameFile(const std::filesystem::path& path, const Frame& frame);

/// The frame stays valid after its file is removed.
Frame mapFrameFile(const std::filesystem::path& path, Shape shape);

}  // namespace clferry
