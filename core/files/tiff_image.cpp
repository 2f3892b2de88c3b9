#include "core/files/tiff_image.hpp"

#include <QFileDevice>
#include <cstring>

#include <fmt/core.h>

#include "core/files/tiff_handle.hpp"
#include "core/files/tiff_samples.hpp"
#include "core/model/errors.hpp"

namespace clferry {
namespace {

using Raw = std::span<const std::byte>;

[[noreturn]] void damaged(const TiffHandle& tiff) {
  throw InputError(fmt::format("its TIFF data is damaged or cut short ({}); save or copy it again",
                               tiff.firstError()));
}

/// Reads grey or RGB samples as they are, from strips or tiles, interleaved or in planes.
class SampleReader {
 public:
  SampleReader(const TiffHandle& tiff, const SampleType& type, Shape shape, std::size_t samples)
      : tiff_(&tiff),
        type_(type),
        shape_(shape),
        samples_(samples),
        interleaved_(tiff.field<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_CONTIG),
        tiled_(TIFFIsTiled(tiff.get()) != 0),
        block_(tiled_ ? Size{tiff.field<std::uint32_t>(TIFFTAG_TILEWIDTH),
                             tiff.field<std::uint32_t>(TIFFTAG_TILELENGTH)}
                      : Size{shape.size.width,
                             std::min(tiff.field<std::uint32_t>(TIFFTAG_ROWSPERSTRIP),
                                      shape.size.height)}) {
    checkLimits({block_, shape.pixel});
  }

  /// Whether samples go into the frame bit for bit.
  [[nodiscard]] bool verbatim() const { return type_.bits / 8U == bytesPerChannel(shape_.pixel); }

  void readInto(std::span<std::byte> frame) const {
    std::vector<std::byte> block(block_.pixels() * perPixel() * type_.bits / 8);
    const auto planes = static_cast<std::uint16_t>(samples_ / perPixel());
    for (std::uint16_t plane = 0; plane < planes; ++plane) {
      for (std::uint32_t top = 0; top < shape_.size.height; top += block_.height) {
        for (std::uint32_t left = 0; left < shape_.size.width; left += block_.width) {
          decode(block, left, top, plane);
          place(block, frame, left, top, plane);
        }
      }
    }
  }

 private:
  [[nodiscard]] std::size_t perPixel() const { return interleaved_ ? samples_ : 1; }

  void decode(std::span<std::byte> block, std::uint32_t left, std::uint32_t top,
              std::uint16_t plane) const {
    TIFF* tiff = tiff_->get();
    const auto size = std::ssize(block);
    const auto got =
        tiled_ ? TIFFReadEncodedTile(tiff, TIFFComputeTile(tiff, left, top, 0, plane), block.data(),
                                     size)
               : TIFFReadEncodedStrip(tiff, TIFFComputeStrip(tiff, top, plane), block.data(), size);
    if (got < 0) damaged(*tiff_);
  }

  void place(Raw block, std::span<std::byte> frame, std::size_t left, std::size_t top,
             std::size_t plane) const {
    const std::size_t step = bytesPerPixel(shape_.pixel);
    const std::size_t sampleBytes = type_.bits / 8U;
    const std::size_t width = std::min<std::size_t>(block_.width, shape_.size.width - left);
    const std::size_t height = std::min<std::size_t>(block_.height, shape_.size.height - top);
    for (std::size_t y = 0; y < height; ++y) {
      const auto row = frame.subspan(((top + y) * shape_.size.width + left) * step, width * step);
      const Raw line = block.subspan(y * block_.width * perPixel() * sampleBytes);
      if (verbatim() && perPixel() == channelCount(shape_.pixel)) {
        std::ranges::copy(line.first(row.size()), row.begin());
        continue;
      }
      for (std::size_t i = 0; i < width * perPixel(); ++i) {
        placeSample(line.subspan(i * sampleBytes), row.subspan(i / perPixel() * step),
                    plane + i % perPixel());
      }
    }
  }

  void placeSample(Raw sample, std::span<std::byte> pixel, std::size_t index) const {
    const double value = type_.value(sample) / type_.divisor(shape_.pixel);
    const auto put = [&](std::size_t channel) {
      writeChannel(shape_.pixel, pixel, channel, value);
    };
    if (samples_ == 2) {  // Grey and alpha.
      for (std::size_t channel = index * 3; channel < 3 + index; ++channel) put(channel);
      return;
    }
    put(index);
    if (samples_ == 3) writeChannel(shape_.pixel, pixel, 3, fullScale(shape_.pixel));
  }

  const TiffHandle* tiff_;
  SampleType type_;
  Shape shape_;
  std::size_t samples_;
  bool interleaved_;
  bool tiled_;
  Size block_;
};

/// Palettes, YCbCr, CMYK and fewer than 8 bits: libtiff turns them into the colours they stand for.
Frame readAsColours(const TiffHandle& tiff, Size size) {
  checkLimits({size, PixelType::rgba8});
  std::vector<std::uint32_t> colours(size.pixels());
  if (TIFFReadRGBAImageOriented(tiff.get(), size.width, size.height, colours.data(),
                                tiff.field<std::uint16_t>(TIFFTAG_ORIENTATION), 1) == 0) {
    damaged(tiff);
  }
  const bool grey = std::ranges::all_of(
      colours, [](std::uint32_t abgr) { return abgr == (0xff000000 | (abgr & 0xff) * 0x010101); });
  const std::size_t channels = grey ? 1 : 4;
  return {Shape{size, grey ? PixelType::u8 : PixelType::rgba8}, [&](std::span<std::byte> bytes) {
            for (std::size_t i = 0; i < bytes.size(); ++i) {
              bytes[i] = static_cast<std::byte>(colours[i / channels] >> (i % channels * 8));
            }
          }};
}

/// Orientations 5 to 8 are 1 to 4 with rows and columns swapped.
Frame upright(const Frame& stored, unsigned orientation) {
  if (orientation < 2 || orientation > 8) return stored;
  const bool swapped = orientation > 4;
  const bool fromRight = orientation % 4 >= 2;
  const bool fromBottom = (orientation - 1) % 4 >= 2;
  const Shape shape = swapped ? stored.shape().transposed() : stored.shape();
  return {shape, [&](std::span<std::byte> bytes) {
            auto out = bytes.begin();
            for (std::size_t i = 0; i < shape.size.pixels(); ++i) {
              const std::size_t x =
                  fromRight ? shape.size.width - 1 - i % shape.size.width : i % shape.size.width;
              const std::size_t y =
                  fromBottom ? shape.size.height - 1 - i / shape.size.width : i / shape.size.width;
              out = std::ranges::copy(swapped ? stored.pixel(y, x) : stored.pixel(x, y), out).out;
            }
          }};
}

LoadedImage readPage(const TiffHandle& tiff) {
  const Size size{tiff.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH),
                  tiff.field<std::uint32_t>(TIFFTAG_IMAGELENGTH)};
  const auto bits = tiff.field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE);
  const auto format = tiff.field<std::uint16_t>(TIFFTAG_SAMPLEFORMAT);
  const auto samples = tiff.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
  const auto meaning = tiff.field<std::uint16_t>(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
  const bool plain = meaning == PHOTOMETRIC_MINISBLACK || meaning == PHOTOMETRIC_MINISWHITE ||
                     meaning == PHOTOMETRIC_RGB;
  if (bits < 8 || (bits == 8 && !plain)) return {readAsColours(tiff, size), {}};

  const SampleType* type = sampleType(format, bits);
  std::optional<PixelType> pixel;
  if (plain && type != nullptr && samples <= 4) {
    pixel = samples == 1 ? type->grey : type->colour;
  }
  if (!pixel) {
    throw InputError(
        fmt::format("clferry cannot hold its kind of pixel ({} × {} bits); save it as grey or RGB, "
                    "with 8 or 16 bits or as float",
                    samples, bits));
  }
  const Shape shape{size, *pixel};
  checkLimits(shape);
  const SampleReader reader(tiff, *type, shape, samples);
  LoadedImage loaded{{shape, [&](std::span<std::byte> bytes) { reader.readInto(bytes); }}, {}};
  loaded.samples = {format, bits, samples, tiff.hasPremultipliedAlpha()};
  if (loaded.samples->premultiplied)
    loaded.notices.emplace_back("its alpha is premultiplied, which only a TIFF can say");
  if (!reader.verbatim()) {
    loaded.notices.push_back(fmt::format("its {}-bit samples are held as {}{}", bits, name(*pixel),
                                         type->divisor(*pixel) == 1 ? "" : ", with 65535 as 1"));
  }
  if (meaning == PHOTOMETRIC_MINISWHITE) {
    loaded.notices.emplace_back("it stores white as 0; its values are kept, so it looks inverted");
  }
  return loaded;
}

}  // namespace

LoadedImage readTiff(QFileDevice& file) {
  const TiffHandle tiff(file, "r");
  if (tiff.get() == nullptr) damaged(tiff);
  LoadedImage loaded = readPage(tiff);
  loaded.frame = upright(loaded.frame, tiff.field<std::uint16_t>(TIFFTAG_ORIENTATION));
  if (const auto pages = TIFFNumberOfDirectories(tiff.get()); pages > 1) {
    loaded.notices.push_back(fmt::format("only the first of its {} pages is used", pages));
  }
  return loaded;
}

}  // namespace clferry
