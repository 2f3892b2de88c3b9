#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/base/errors.hpp"
#include "core/base/frames/frame.hpp"
#include "core/base/frames/stored_image.hpp"
#include "core/base/system/room.hpp"

// What all the readers share.
namespace clferry {

/// How a file stored its pixels, where that is not how the frame holds them.
struct FileSamples {
  std::uint16_t format = 0;  ///< As TIFF numbers it.
  std::uint16_t bits = 0;
  std::uint16_t count = 0;
  bool premultiplied = false;
};

struct LoadedImage {
  Frame frame;
  std::vector<std::string> notices;  ///< What the user may not expect, such as pages left out.
  std::optional<FileSamples> samples{};
  Calibration calibration{};
  std::uint64_t slicesInFile = 1;
};

struct ReadOptions {
  std::optional<Slices> slices{};    ///< None for a TIFF's first page, and any other file whole.
  std::optional<PixelType> pixel{};  ///< To convert to.
  /// Is told the share that is done, now and then. It may throw, to stop the reading.
  std::function<void(double)> progress = [](double) {};
};

/// The refusal of a 64-bit whole number that does not fit in 32 bits.
InputError tooWide(double value);

/// `fill` writes the pixels as they are stored. Deep colour is then held as rgba32f, and 64-bit
/// whole numbers in 32 bits. Throws InputError, before it calls that, for a kind of pixel that no
/// type holds or for too many.
LoadedImage holdPixels(const StoredImage& stored,
                       const std::function<void(std::span<std::byte>)>& fill);

}  // namespace clferry
