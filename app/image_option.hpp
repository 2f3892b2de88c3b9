#pragma once

#include "app/common_options.hpp"
#include "core/images/image_file.hpp"

namespace clferry {

/// What the user said of how raw data is laid out.
struct RawOptions {
  std::optional<Size> size{};
  std::optional<PixelType> pixel{};
  bool bigEndian = false;
};

CLI::Option* addByteOrderOption(CLI::App& app, bool& bigEndian);

/// Reads the user's image, and prints what there is to say about it. Throws InputError.
LoadedImage readImageAndTell(const std::string& path, const RawOptions& raw = {});

/// --input: the user's frame in place of the phantom.
class ImageOption {
 public:
  void declare(CLI::App& app);

  /// The files that it will read.
  [[nodiscard]] Words files() const { return path_ ? Words{*path_} : Words{}; }
  /// Gives the request the image's shape, which for raw data is that of --size and --pixel. The
  /// frame is empty without --input. Throws InputError.
  Frame applyTo(Request& request, const RequestOptions& options) const;

 private:
  Word path_;
  bool bigEndian_ = false;
};

}  // namespace clferry
