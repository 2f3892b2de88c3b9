#include "core/images/qt_image.hpp"

#include <QImage>
#include <QImageReader>
#include <QMimeDatabase>
#include <utility>

#include <fmt/format.h>

#include "core/base/errors.hpp"
#include "core/base/limits.hpp"
#include "core/images/image_structure.hpp"
#include "core/images/resolution.hpp"

namespace clferry {
namespace {

constexpr double white16 = fullScale(PixelType::u16);

Size sizeOf(QSize size) {
  return {static_cast<std::uint32_t>(size.width()), static_cast<std::uint32_t>(size.height())};
}

std::span<const std::byte> lineOf(const QImage& image, std::size_t y) {
  return std::as_bytes(std::span(image.constScanLine(static_cast<int>(y)),
                                 static_cast<std::size_t>(image.width() * image.depth() / 8)));
}

Frame frameOf(const QImage& image, PixelType pixel) {
  const Shape shape{sizeOf(image.size()), pixel};
  checkRoomFor(shape);
  return {shape, [&](std::span<std::byte> bytes) {
            for (std::size_t y = 0; y < shape.size.height; ++y) {
              const auto line = lineOf(image, y);
              const auto row = bytes.subspan(y * shape.rowBytes(), shape.rowBytes());
              if (pixel != PixelType::rgba32f) {
                std::ranges::copy(line, row.begin());
                continue;
              }
              for (std::size_t i = 0; i < line.size() / 2; ++i) {
                writeChannel(pixel, row, i, readChannel(PixelType::u16, line, i) / white16);
              }
            }
          }};
}

/// Qt's own conversion to grey goes through a colour space, which changes values.
Frame greyOfPalette(const QImage& image) {
  QImage grey = image.convertToFormat(QImage::Format_Indexed8);
  const QList<QRgb> palette = grey.colorTable();
  for (uchar& index : std::span(grey.bits(), static_cast<std::size_t>(grey.sizeInBytes()))) {
    index = static_cast<uchar>(qRed(palette.value(index)));
  }
  return frameOf(grey, PixelType::u8);
}

Frame frameOf(const QImage& image) {
  if (image.format() == QImage::Format_Grayscale8) return frameOf(image, PixelType::u8);
  if (image.format() == QImage::Format_Grayscale16) return frameOf(image, PixelType::u16);
  if (image.colorCount() > 0 && image.allGray() && !image.hasAlphaChannel()) {
    return greyOfPalette(image);
  }
  if (image.depth() == 64) return frameOf(image, PixelType::rgba32f);
  return frameOf(image.convertToFormat(QImage::Format_RGBA8888), PixelType::rgba8);
}

/// The pixel type that `frameOf` will give, or for a palette the smaller of the two that it may.
PixelType pixelOf(QImage::Format format) {
  if (format == QImage::Format_Grayscale16) return PixelType::u16;
  const auto bits = QImage::toPixelFormat(format).bitsPerPixel();
  if (bits <= 8) return PixelType::u8;
  return bits == 64 ? PixelType::rgba32f : PixelType::rgba8;
}

/// Qt gives an image that states no resolution that of the screen.
Calibration calibrationOf(const QImage& image) {
  const QImage blank(1, 1, QImage::Format_Mono);
  if (image.dotsPerMeterX() == blank.dotsPerMeterX() &&
      image.dotsPerMeterY() == blank.dotsPerMeterY())
    return {};
  return calibrationByResolution(image.dotsPerMeterX(), image.dotsPerMeterY(), "m");
}

// Qt knows more formats, but does not read them all exactly.
QByteArray acceptedFormat(QIODevice& file) {
  QByteArray format = QImageReader::imageFormat(&file);
  if (format == "png" || format == "jpeg" || format == "bmp") return format;
  const QMimeType type = QMimeDatabase().mimeTypeForData(&file);
  throw InputError(
      fmt::format("it is not a PNG, JPEG, BMP, TIFF, PGM, DICOM, NIfTI, MetaImage, NRRD or NumPy "
                  "image{}; save it as one of those",
                  type.isDefault() ? "" : " but " + type.name().toStdString()));
}

}  // namespace

LoadedImage readWithQt(QIODevice& file) {
  const QByteArray format = acceptedFormat(file);
  if (std::cmp_greater(file.size(), limits::imageFileBytes)) {
    throw InputError(fmt::format("it is over the limit of {} for its format; save it as TIFF",
                                 formatBytes(limits::imageFileBytes)));
  }
  QImageReader::setAllocationLimit(limits::frameBytes >> 20);
  QImageReader reader(&file, format);
  reader.setAutoTransform(true);
  if (reader.size().isValid()) checkRoomFor({sizeOf(reader.size()), pixelOf(reader.imageFormat())});
  const Structure structure = structureOf(file, format);
  if (structure.bits > 8) {
    throw InputError(fmt::format("clferry cannot decode a {}-bit JPEG; save it as a 16-bit TIFF",
                                 structure.bits));
  }
  const QImage image = structure.whole ? reader.read() : QImage();
  if (image.isNull()) {
    throw InputError("its " + format.toUpper().toStdString() +
                     " data is damaged or cut short; save or copy it again");
  }
  LoadedImage loaded{frameOf(image), {}, {}, calibrationOf(image)};
  // Qt turns the pixels, and leaves the resolution as it was.
  if (reader.transformation().testFlag(QImageIOHandler::TransformationRotate90))
    loaded.calibration.swapAxes(Axes::xy);
  if (structure.inks) loaded.notices.emplace_back("its CMYK values are converted to RGB");
  if (loaded.frame.shape().pixel == PixelType::rgba32f) {
    loaded.notices.emplace_back("its 16-bit colour is held as rgba32f, with 65535 as 1");
  }
  if (const PixelType pixel = loaded.frame.shape().pixel; channelCount(pixel) == 4) {
    loaded.samples = {.format = 1,
                      .bits = pixel == PixelType::rgba8 ? std::uint16_t{8} : std::uint16_t{16},
                      .count = image.hasAlphaChannel() ? std::uint16_t{4} : std::uint16_t{3}};
  }
  return loaded;
}

}  // namespace clferry
