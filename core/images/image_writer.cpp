#include "core/images/image_writer.hpp"

#include <QFileDevice>

#include <fmt/format.h>
#include <unistd.h>
#include <zlib.h>

#include "core/base/frames/conversion.hpp"
#include "core/images/nifti_writer.hpp"
#include "core/images/npy_image.hpp"
#include "core/images/qt_image.hpp"
#include "core/images/real_values.hpp"
#include "core/images/tiff_image.hpp"
#include "core/images/tiff_samples.hpp"
#include "core/storage/guard.hpp"
#include "core/storage/save_file.hpp"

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

/// Deep colour that is held as rgba32f gets the channels and the whole numbers that it had.
bool writeNpy(QFileDevice& file, const Frame& frame, std::optional<FileSamples> samples) {
  const PixelType held = frame.shape().pixel;
  if (held != PixelType::rgba32f || !samples)
    return writePlain(file, npyHeader(frame.size(), layoutOf(held)), frame);
  const SampleType type = sampleType(samples->format, samples->bits).value();
  const std::uint32_t count = samples->count == 3 ? 3 : 4;
  const auto [width, height, depth] = frame.size();
  const Frame channels(
      {{width * count, height, depth}, type.grey}, [&](std::span<std::byte> bytes) {
        for (std::size_t i = 0; i < count * frame.size().pixels(); ++i) {
          writeChannel(
              type.grey, bytes, i,
              readChannel(held, frame.bytes(), i / count * 4 + i % count) * type.divisor(held));
        }
      });
  return writePlain(file, npyHeader(frame.size(), {layoutOf(type.grey).kind, type.bytes(), count}),
                    channels);
}

bool writeAs(const QString& path, QFileDevice& file, const Frame& frame,
             std::optional<FileSamples> samples, const Calibration& calibration) {
  const FileKind format = formatToWrite(path);
  if (format == FileKind::png) return writePng(file, frame, calibration);
  if (format == FileKind::tiff) return writeTiff(file, frame, samples, calibration);
  if (format == FileKind::raw) return writePlain(file, {}, frame);
  const bool wasPacked = frame.shape().pixel == PixelType::rgba8 && samples && samples->count == 3;
  const Frame stored = wasPacked ? converted(frame, PixelType::rgb8) : frame;
  if (format == FileKind::npy) return writeNpy(file, stored, samples);
  return (path.endsWith(".gz", Qt::CaseInsensitive) ? writeZipped : writePlain)(
      file, niftiHeader(stored.shape(), calibration), stored);
}

void checkCanHold(const QString& path, const LoadedImage& image, Size size) {
  const FileKind format = formatToWrite(path);
  const PixelType pixel = image.frame.shape().pixel;
  std::optional<std::string> lack;
  if (format == FileKind::nifti && !image.calibration.evenSlices) {
    lack = "NIfTI would misplace slices that are not evenly spaced; take an even run with --slices";
  } else if (format == FileKind::nifti) {
    lack = whyNotNifti({size, pixel});
  } else if (format == FileKind::png && size.isVolume()) {
    lack = "PNG cannot hold a volume";
  } else if (format == FileKind::png && image.samples && image.samples->premultiplied) {
    lack = "PNG cannot hold colours that are multiplied by their alpha";
  } else if (format == FileKind::png && !pngCanHold(image.frame)) {
    lack = fmt::format("PNG cannot hold these {} values", name(pixel));
  }
  if (!lack) return;
  throw writeError(path, *lack + (lack->ends_with("--slices") ? ", or" : ";") +
                             " end the name with .tif or .npy");
}

/// Of what the calibration says, the parts that the format has no place for.
std::vector<std::string> noticesOfOmissions(FileKind format, const LoadedImage& image) {
  const Calibration& calibration = image.calibration;
  const bool tiff = format == FileKind::tiff;
  const bool keepsSpacing =
      tiff || (format == FileKind::png && calibration.unit != LengthUnit::unknown);
  std::vector<std::string> notices;
  const auto omit = [&](bool omitted, std::string_view part, std::string_view ending) {
    if (omitted) notices.push_back(fmt::format("its format has no {}; {} has", part, ending));
  };
  if (format != FileKind::nifti && calibration.evenSlices) {
    const bool spacing = calibration.spaced() && !keepsSpacing;
    omit(calibration.placed(), spacing ? "position or spacing" : "position", ".nii");
    omit(spacing && !calibration.placed(), "spacing", ".tif");
  }
  omit(!tiff && !calibration.palette[0].empty(), "palette", ".tif");
  omit(!tiff && calibration.whiteIsZero, "way to say that 0 is white", ".tif");
  omit(!tiff && image.samples && image.samples->premultiplied,
       "way to say that colours are multiplied by their alpha", ".tif");
  return notices;
}

}  // namespace

FileKind formatToWrite(const QString& path) {
  using enum FileKind;
  const FileKind format = kindByEnding(path);
  if (std::ranges::count(std::array{png, tiff, raw, npy, nifti}, format) > 0) return format;
  throw writeError(path,
                   "clferry writes only formats that keep every value; end the name with .png, "
                   ".tif, .npy, .nii or .raw");
}

std::vector<std::string> fitToFile(const QString& path, LoadedImage& image, Size size) {
  const FileKind format = formatToWrite(path);
  std::vector notices = noticesOfOmissions(format, image);
  if (Calibration& calibration = image.calibration;
      calibration.rescales() && format != FileKind::nifti) {
    image.frame = realValuesOf(image.frame, calibration);
    image.samples.reset();
    calibration.dropRescale();
    calibration.palette = {};
    const PixelType pixel = image.frame.shape().pixel;
    if (format == FileKind::png && !pngCanHold(image.frame)) {
      throw writeError(path,
                       "PNG cannot hold the real values; end the name with .nii, .tif or "
                       ".npy, or give --stored for the values without their rescale");
    }
    notices.push_back(
        fmt::format("its format has no rescale, so it gets the real values, as {}; --stored keeps "
                    "the stored ones",
                    name(pixel)));
  }
  checkCanHold(path, image, size);
  return notices;
}

void writeImage(const QString& path, const Frame& frame, std::optional<FileSamples> samples,
                const Calibration& calibration) {
  checkCanHold(path, {frame, {}, samples, calibration}, frame.size());
  saveOutput(path, kindByEnding(path), [&](QFileDevice& file) {
    if (!writeAs(path, file, frame, samples, calibration)) throw writeError(path, file);
  });
}

}  // namespace clferry
