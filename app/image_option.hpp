#pragma once

#include "app/common_options.hpp"
#include "core/files/image_file.hpp"

namespace clferry {

/// Reads the user's image, and prints what there is to say about it.
LoadedImage readImageAndTell(const std::string& path);

/// --input: the user's frame in place of the phantom.
class ImageOption {
 public:
  void declare(CLI::App& app);

  /// The files that it will read.
  [[nodiscard]] Words files() const { return path_ ? Words{*path_} : Words{}; }
  /// Gives the request the image's shape. The frame is empty without --input. Throws InputError.
  Frame applyTo(Request& request, const RequestOptions& options) const;

 private:
  Word path_;
};

}  // namespace clferry
