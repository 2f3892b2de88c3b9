#include "app/image_option.hpp"

#include <QDir>
#include <QFile>
#include <QFileInfo>

#include <fmt/format.h>

#include "app/output.hpp"
#include "core/base/system/muted_errors.hpp"
#include "core/images/image_file.hpp"
#include "core/images/raw_image.hpp"
#include "core/storage/printable.hpp"
#include "core/storage/save_file.hpp"

namespace clferry {
namespace {

LoadedImage readAsStated(const QString& path, std::optional<Size> size, const ReadOptions& options,
                         std::endian order) {
  if (hasImageEnding(path) || QFileInfo(path).isDir()) {
    throw InputError(
        fmt::format("'{}' brings its own size and byte order; leave out --size and --big-endian",
                    path.toStdString()));
  }
  if (!size || !options.pixel) {
    QFile there(path);
    openToRead(there);
    throw readError(path, "raw data needs both --size WxH and --pixel TYPE; " +
                              whatWouldFit(static_cast<Bytes>(there.size())));
  }
  return readRawImage(path, {{*size, *options.pixel}, order}, options);
}

LoadedImage readByContent(const QString& path, const ReadOptions& options) {
  // libpng prints its own line about a damaged file, and Qt has no way to stop it.
  const MutedErrors muted;
  return readImage(path, options);
}

}  // namespace

std::vector<CLI::Option*> FileOptions::declare(CLI::App& app) {
  return {app.add_option("--slices", slices, "From 0; default all, but a TIFF's first")
              ->type_name("all|N|FIRST..LAST"),
          app.add_flag("--big-endian", bigEndian, "Raw data has its high bytes first")};
}

LoadedImage FileOptions::readAndTell(const std::string& path, std::optional<Size> size,
                                     std::optional<PixelType> pixel) const {
  const QString file = QString::fromStdString(path);
  const ReadOptions options{slices ? std::optional(parseSlices(*slices)) : std::nullopt, pixel};
  LoadedImage image =
      size || bigEndian || hasRawEnding(file)
          ? readAsStated(file, size, options, bigEndian ? std::endian::big : std::endian::little)
          : readByContent(file, options);
  for (const std::string& notice : image.notices)
    printProblem(fmt::format("'{}': {}", path, notice));
  return image;
}

void ImageOption::declare(CLI::App& app) {
  CLI::Option* input =
      app.add_option("--input", path_,
                     "Your image, volume or DICOM folder, or raw data with --size and --pixel")
          ->type_name("IMAGE");
  for (CLI::Option* option : file_.declare(app)) option->needs(input);
  CLI::Option* hiding = app.add_flag_callback(
      "--private", [this] { privacy_ = Privacy::allFiles; },
      "Keep any image's name and preview out of every output, as for medical files");
  app.add_flag_callback(
         "--show-medical", [this] { privacy_ = Privacy::noFiles; },
         "Put a medical file's name and preview in the run and its reports")
      ->excludes(hiding);
}

Frame ImageOption::applyTo(Request& request, const RequestOptions& options) const {
  if (!path_) return {};
  Request typed;
  options.applyTo(typed);
  if (typed.sizes.size() > 1 || typed.pixels.size() > 1) {
    throw InputError("--input is one frame; give no list to --size or --pixel");
  }
  Frame image =
      file_
          .readAndTell(
              *path_,
              options.has(FrameOption::size) ? std::optional(typed.sizes.front()) : std::nullopt,
              options.has(FrameOption::pixel) ? std::optional(typed.pixels.front()) : std::nullopt)
          .frame;
  const QString path = QString::fromStdString(*path_);
  request.useImage({printable(QDir(QFileInfo(path).absoluteFilePath()).dirName().toStdString()),
                    hides(privacy_, path)},
                   image.shape());
  return image;
}

}  // namespace clferry
