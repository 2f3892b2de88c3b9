#pragma once

#include "app/common_options.hpp"
#include "core/images/loaded_image.hpp"
#include "core/storage/privacy.hpp"

namespace clferry {

/// What the user said of how to read a file. With a size, it is raw data.
struct FileOptions {
  Word slices{};
  bool bigEndian = false;

  std::vector<CLI::Option*> declare(CLI::App& app);
  /// Reads the user's image, and prints what there is to say about it. Throws InputError.
  [[nodiscard]] LoadedImage readAndTell(const std::string& path, std::optional<Size> size,
                                        std::optional<PixelType> pixel) const;
};

/// --input: the user's frame in place of the phantom.
class ImageOption {
 public:
  void declare(CLI::App& app);

  /// The files that it will read.
  [[nodiscard]] Words files() const { return path_ ? Words{*path_} : Words{}; }
  [[nodiscard]] Privacy privacy() const { return privacy_; }

  /// Gives the request the image's shape, which for raw data is that of --size and --pixel. The
  /// frame is empty without --input. Throws InputError.
  Frame applyTo(Request& request, const RequestOptions& options) const;

 private:
  Word path_;
  FileOptions file_;
  Privacy privacy_ = Privacy::medicalFiles;
};

}  // namespace clferry
