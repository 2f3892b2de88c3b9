#include "app/image_option.hpp"

#include <QFileInfo>

#include <fmt/format.h>

#include "app/output.hpp"
#include "core/files/save_file.hpp"
#include "core/images/raw_image.hpp"
#include "core/system/muted_errors.hpp"

namespace clferry {
namespace {

LoadedImage readAsStated(const QString& path, const RawOptions& raw) {
  const QFileInfo file(path);
  if (QStringList{"png", "jpg", "jpeg", "bmp", "tif", "tiff"}.contains(file.suffix().toLower())) {
    throw InputError(fmt::format(
        "'{}' brings its own size and pixel type; leave out --size, --pixel and --big-endian",
        path.toStdString()));
  }
  if (!raw.size || !raw.pixel) {
    QFile there(path);
    openToRead(there);
    throw readError(path, "raw data needs both --size WxH and --pixel TYPE; " +
                              whatWouldFit(static_cast<Bytes>(file.size())));
  }
  return readRawImage(
      path, {{*raw.size, *raw.pixel}, raw.bigEndian ? std::endian::big : std::endian::little});
}

LoadedImage readByContent(const QString& path) {
  // libpng prints its own line about a damaged file, and Qt has no way to stop it.
  const MutedErrors muted;
  return readImage(path);
}

}  // namespace

CLI::Option* addByteOrderOption(CLI::App& app, bool& bigEndian) {
  return app.add_flag("--big-endian", bigEndian, "Raw data has its high bytes first");
}

LoadedImage readImageAndTell(const std::string& path, const RawOptions& raw) {
  const QString file = QString::fromStdString(path);
  const bool isRaw = raw.size || raw.pixel || raw.bigEndian || hasRawEnding(file);
  LoadedImage image = isRaw ? readAsStated(file, raw) : readByContent(file);
  for (const std::string& notice : image.notices)
    printProblem(fmt::format("'{}': {}", path, notice));
  return image;
}

void ImageOption::declare(CLI::App& app) {
  CLI::Option* input =
      app.add_option("--input", path_,
                     "Your PNG, JPEG, BMP or TIFF, or raw data with --size and --pixel")
          ->type_name("IMAGE");
  addByteOrderOption(app, bigEndian_)->needs(input);
}

Frame ImageOption::applyTo(Request& request, const RequestOptions& options) const {
  if (!path_) return {};
  Request typed;
  options.applyTo(typed);
  if (typed.sizes.size() > 1 || typed.pixels.size() > 1) {
    throw InputError("--input is one frame; give no list to --size or --pixel");
  }
  RawOptions raw{.bigEndian = bigEndian_};
  if (options.has(FrameOption::size)) raw.size = typed.sizes.front();
  if (options.has(FrameOption::pixel)) raw.pixel = typed.pixels.front();
  Frame image = readImageAndTell(*path_, raw).frame;
  request.useImage(QFileInfo(path_->c_str()).fileName().toStdString(), image.shape());
  return image;
}

}  // namespace clferry
