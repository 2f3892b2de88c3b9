#include <QImage>
#include <cmath>

#include "core/images/qt_image.hpp"

namespace clferry {
namespace {

bool isOpaque(const Frame& frame) {
  for (std::size_t y = 0; y < frame.size().height; ++y) {
    for (std::size_t x = 0; x < frame.size().width; ++x) {
      if (frame.value(x, y, 3) != fullScale(frame.shape().pixel)) return false;
    }
  }
  return true;
}

QImage::Format pngFormatOf(const Frame& frame) {
  switch (frame.shape().pixel) {
    case PixelType::u8: return QImage::Format_Grayscale8;
    case PixelType::u16: return QImage::Format_Grayscale16;
    case PixelType::rgb8: return QImage::Format_RGB888;
    case PixelType::rgba8:
      return isOpaque(frame) ? QImage::Format_RGBX8888 : QImage::Format_RGBA8888;
    default: return isOpaque(frame) ? QImage::Format_RGBX64 : QImage::Format_RGBA64;
  }
}

void setResolution(QImage& image, const Calibration& calibration) {
  const double unitsInMetre =
      std::array{0.0, 1.0, 1e3, 1e6}.at(static_cast<std::size_t>(calibration.unit));
  const auto inMetre = [&](double step) {
    return qRound(std::min<double>(unitsInMetre / step, INT_MAX));
  };
  // Qt passes over 0.
  image.setDotsPerMeterX(inMetre(calibration.spacing[0]));
  image.setDotsPerMeterY(inMetre(calibration.spacing[1]));
}

}  // namespace

bool pngCanHold(const Frame& frame) {
  const PixelType pixel = frame.shape().pixel;
  if (pixel != PixelType::rgba32f)
    return layoutOf(pixel).kind == NumberKind::unsignedInteger && pixel != PixelType::u32;
  for (std::size_t i = 0; i < frame.size().pixels() * 4; ++i) {
    const double value = readChannel(pixel, frame.bytes(), i);
    const double nearest = std::round(std::clamp(value, 0.0, 1.0) * fullScale(PixelType::u16)) /
                           fullScale(PixelType::u16);
    if (static_cast<float>(nearest) != value) return false;
  }
  return true;
}

bool writePng(QIODevice& file, const Frame& frame, const Calibration& calibration) {
  const PixelType pixel = frame.shape().pixel;
  QImage image(static_cast<int>(frame.size().width), static_cast<int>(frame.size().height),
               pngFormatOf(frame));
  if (image.isNull()) throw std::bad_alloc();
  for (std::size_t y = 0; y < frame.size().height; ++y) {
    const auto line = std::as_writable_bytes(
        std::span(image.scanLine(static_cast<int>(y)),
                  static_cast<std::size_t>(image.width() * image.depth() / 8)));
    if (pixel != PixelType::rgba32f) {
      std::ranges::copy(frame.row(y), line.begin());
      continue;
    }
    for (std::size_t i = 0; i < line.size() / 2; ++i) {
      writeChannel(PixelType::u16, line, i,
                   readChannel(pixel, frame.row(y), i) * fullScale(PixelType::u16));
    }
  }
  setResolution(image, calibration);
  return image.save(&file, "png");
}

}  // namespace clferry
