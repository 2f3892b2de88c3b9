#include <QBuffer>
#include <QFileDevice>

#include "core/base/numbers.hpp"
#include "core/images/tiff_calibration.hpp"
#include "core/images/tiff_image.hpp"
#include "core/images/tiff_samples.hpp"

namespace clferry {
namespace {

FileSamples samplesOf(PixelType pixel) {
  const int integer = isSigned(pixel) ? SAMPLEFORMAT_INT : SAMPLEFORMAT_UINT;
  return {static_cast<std::uint16_t>(isFloat(pixel) ? SAMPLEFORMAT_IEEEFP : integer),
          static_cast<std::uint16_t>(bytesPerChannel(pixel) * 8),
          static_cast<std::uint16_t>(channelCount(pixel))};
}

void convertRow(const Frame& frame, std::size_t y, FileSamples samples, std::span<std::byte> line) {
  const PixelType pixel = frame.shape().pixel;
  if (samples.count == channelCount(pixel) && line.size() == frame.row(y).size()) {
    std::ranges::copy(frame.row(y), line.begin());
    return;
  }
  const SampleType type = sampleType(samples.format, samples.bits).value();
  for (std::size_t i = 0; i < std::size_t{frame.size().width} * samples.count; ++i) {
    // Grey with alpha is held as a colour.
    const std::size_t channel = i % samples.count * (samples.count == 2 ? 3 : 1);
    type.store(line.subspan(i * type.bytes()),
               frame.value(i / samples.count, y, channel) * type.divisor(pixel));
  }
}

void describePage(TiffHandle& tiff, Shape shape, FileSamples samples) {
  tiff.set(TIFFTAG_IMAGEWIDTH, shape.size.width);
  tiff.set(TIFFTAG_IMAGELENGTH, shape.size.height);
  tiff.set(TIFFTAG_SAMPLESPERPIXEL, samples.count);
  tiff.set(TIFFTAG_BITSPERSAMPLE, samples.bits);
  tiff.set(TIFFTAG_SAMPLEFORMAT, samples.format);
  tiff.set(TIFFTAG_PHOTOMETRIC, samples.count > 2 ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK);
  tiff.set(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
  tiff.set(TIFFTAG_ROWSPERSTRIP, TIFFDefaultStripSize(tiff.get(), 0));
  const std::uint16_t alpha =
      samples.premultiplied ? EXTRASAMPLE_ASSOCALPHA : EXTRASAMPLE_UNASSALPHA;
  if (samples.count % 2 == 0) tiff.set(TIFFTAG_EXTRASAMPLES, 1, &alpha);
}

bool writePage(TiffHandle& tiff, const Frame& frame, FileSamples samples) {
  const Shape shape = frame.shape();
  const SampleType type = sampleType(samples.format, samples.bits).value();
  std::vector<std::byte> line(std::size_t{shape.size.width} * samples.count * type.bytes());
  for (std::uint32_t y = 0; y < shape.size.height; ++y) {
    convertRow(frame, y, samples, line);
    if (type.packed()) packSamples(line, type.bits, line);
    if (TIFFWriteScanline(tiff.get(), line.data(), y, 0) < 0) return false;
  }
  return TIFFWriteDirectory(tiff.get()) == 1;
}

}  // namespace

bool writeTiff(QFileDevice& file, const Frame& frame, std::optional<FileSamples> wanted,
               const Calibration& calibration) {
  const Shape shape = frame.shape();
  const FileSamples samples = wanted.value_or(samplesOf(shape.pixel));
  // libtiff reads each page back to link the next to it, and a file that is being saved cannot be
  // read.
  QBuffer whole;
  whole.buffer().reserve(std::ssize(frame.bytes()) + qsizetype{1024} * shape.size.depth);
  whole.open(QIODevice::ReadWrite);
  // The classic format's offsets have 32 bits. A page's tags take at most this much.
  const Bytes tags = 1024 + 6 * calibration.palette[0].size() + Bytes{8} * shape.size.height;
  const Bytes pixels = shape.size.pixels() * samples.count * divideUp(samples.bits, 8);
  TiffHandle tiff(whole, pixels + tags * shape.size.depth > UINT32_MAX ? "w8" : "w");
  bool written = tiff.get() != nullptr;
  for (std::uint32_t z = 0; written && z < shape.size.depth; ++z) {
    describePage(tiff, shape, samples);
    writeCalibration(tiff, calibration,
                     {shape.size, sampleType(samples.format, samples.bits).value().grey}, z == 0);
    written = writePage(tiff, frame.slices(z, 1), samples);
  }
  return written && file.write(whole.data()) == whole.size();
}

}  // namespace clferry
