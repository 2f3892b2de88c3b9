#include "app/image_option.hpp"

#include <QFileInfo>

#include <fmt/core.h>

#include "app/output.hpp"

namespace clferry {

LoadedImage readImageAndTell(const std::string& path) {
  LoadedImage image = readImage(QString::fromStdString(path));
  for (const std::string& notice : image.notices)
    printProblem(fmt::format("'{}': {}", path, notice));
  return image;
}

void ImageOption::declare(CLI::App& app) {
  app.add_option("--input", path_, "Your PNG, JPEG, BMP or TIFF in place of the phantom")
      ->type_name("IMAGE");
}

Frame ImageOption::applyTo(Request& request, const RequestOptions& options) const {
  if (!path_) return {};
  if (options.has(Option::size) || options.has(Option::pixel)) {
    throw InputError("--input brings its own size and pixel type; leave out --size and --pixel");
  }
  Frame image = readImageAndTell(*path_).frame;
  request.useImage(QFileInfo(path_->c_str()).fileName().toStdString(), image.shape());
  return image;
}

}  // namespace clferry
