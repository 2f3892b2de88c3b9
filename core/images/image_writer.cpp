#include "core/images/image_writer.hpp"

#include <QFileDevice>

#include <fmt/format.h>
#include <unistd.h>
#include <zlib.h>

#include "core/base/frames/conversion.hpp"
#include "core/files/save_file.hpp"
#include "core/images/nifti_writer.hpp"
#include "core/images/npy_image.hpp"
#include "core/images/qt_image.hpp"
#include "core/images/tiff_image.hpp"

namespace clferry {
namespace {

bool writePlain(QFileDevice& file, const std::string& header, const Frame& frame) {
  const QByteArrayView bytes(frame.bytes().data(), std::ssize(frame.bytes()));
  return file.write(header.data(), std::ssize(header)) >= 0 &&
         file.write(bytes.data(), bytes.size()) == bytes.size();
}

bool writeZipped(QFileDevice& file, const std::string& header, const Frame& frame) {
  gzFile zipped = gzdopen(dup(file.handle()), "wb1");
  const bool written = gzfwrite(header.data(), header.size(), 1, zipped) == 1 &&
                       gzfwrite(frame.bytes().data(), frame.bytes().size(), 1, zipped) == 1;
  return gzclose(zipped) == Z_OK && written;
}

bool writeAs(ImageFormat format, QFileDevice& file, const Frame& frame,
             std::optional<FileSamples> samples, const Calibration& calibration) {
  if (format == ImageFormat::png) return writePng(file, frame);
  if (format == ImageFormat::tiff) return writeTiff(file, frame, samples);
  if (format == ImageFormat::raw) return writePlain(file, {}, frame);
  const bool wasPacked = frame.shape().pixel == PixelType::rgba8 && samples && samples->count == 3;
  const Frame stored = wasPacked ? converted(frame, PixelType::rgb8) : frame;
  if (format == ImageFormat::npy) return writePlain(file, npyHeader(stored.shape()), stored);
  return (format == ImageFormat::nifti ? writePlain : writeZipped)(
      file, niftiHeader(stored.shape(), calibration), stored);
}

}  // namespace

ImageFormat formatToWrite(const QString& path) {
  using enum ImageFormat;
  for (const auto& [ending, format] : {std::pair(".png", png),
                                       {".tif", tiff},
                                       {".tiff", tiff},
                                       {".raw", raw},
                                       {".npy", npy},
                                       {".nii", nifti},
                                       {".nii.gz", zippedNifti}}) {
    if (path.endsWith(ending, Qt::CaseInsensitive)) return format;
  }
  throw writeError(path,
                   "clferry writes only formats that keep every value; end the name with .png, "
                   ".tif, .npy, .nii or .raw");
}

void checkCanHold(const QString& path, const Frame& frame, Size size) {
  const ImageFormat format = formatToWrite(path);
  std::optional<std::string> lack;
  if (format == ImageFormat::nifti || format == ImageFormat::zippedNifti) {
    lack = whyNotNifti({size, frame.shape().pixel});
  } else if (format == ImageFormat::png && size.isVolume()) {
    lack = "PNG cannot hold a volume";
  } else if (format == ImageFormat::png && !pngCanHold(frame)) {
    lack = fmt::format("PNG cannot hold these {} values", name(frame.shape().pixel));
  }
  if (lack) throw writeError(path, *lack + "; end the name with .tif or .npy");
}

void writeImage(const QString& path, const Frame& frame, std::optional<FileSamples> samples,
                const Calibration& calibration) {
  checkCanHold(path, frame, frame.size());
  saveFile(path, [&](QFileDevice& file) {
    if (!writeAs(formatToWrite(path), file, frame, samples, calibration))
      throw writeError(path, file);
  });
}

}  // namespace clferry
