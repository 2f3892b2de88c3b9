#include "core/files/images/tiff_image.hpp"

#include <QFileDevice>
#include <map>

#include <fmt/format.h>

#include "core/files/images/tiff_blocks.hpp"
#include "core/model/errors.hpp"
#include "core/system/host.hpp"

namespace clferry {
namespace {

[[noreturn]] void refuseKind(const TiffHandle& tiff) {
  const std::map<int, std::string_view> kinds{{SAMPLEFORMAT_UINT, "unsigned"},
                                              {SAMPLEFORMAT_INT, "signed"},
                                              {SAMPLEFORMAT_IEEEFP, "float"},
                                              {SAMPLEFORMAT_VOID, "untyped"}};
  const auto kind = kinds.find(tiff.field<std::uint16_t>(TIFFTAG_SAMPLEFORMAT));
  throw InputError(fmt::format(
      "clferry cannot hold its kind of pixel ({} × {} bits, {}); save it as grey or RGB, with 8 or "
      "16 bits or as 32-bit float",
      tiff.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL),
      tiff.field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE),
      kind == kinds.end() ? "complex" : kind->second));
}

/// libtiff turns the samples into the colours that they stand for.
Frame coloursOf(const TiffHandle& tiff, Size size) {
  checkRoomFor({size, PixelType::rgba8});
  if (TIFFIsTiled(tiff.get()) != 0) {
    checkRoomFor({{tiff.field<std::uint32_t>(TIFFTAG_TILEWIDTH),
                   tiff.field<std::uint32_t>(TIFFTAG_TILELENGTH)},
                  PixelType::rgba8});
  }
  const std::shared_ptr<void> pages = freshPages(size.pixels() * sizeof(std::uint32_t));
  const std::span colours(static_cast<std::uint32_t*>(pages.get()), size.pixels());
  if (TIFFReadRGBAImageOriented(tiff.get(), size.width, size.height, colours.data(),
                                tiff.field<std::uint16_t>(TIFFTAG_ORIENTATION), 1) == 0) {
    tiff.refuseAsDamaged();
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

/// Palettes, YCbCr, CMYK, Lab and grey of fewer than 8 bits.
LoadedImage readAsColours(const TiffHandle& tiff, Size size, std::uint16_t meaning) {
  LoadedImage loaded{coloursOf(tiff, size), {}};
  if (meaning == PHOTOMETRIC_SEPARATED || meaning == PHOTOMETRIC_CIELAB) {
    loaded.notices.push_back(fmt::format("its {} values are converted to RGB",
                                         meaning == PHOTOMETRIC_SEPARATED ? "CMYK" : "Lab"));
  }
  // Programs write an 8-bit entry as itself, or as 256 or 257 times itself.
  const auto isDeep = [](std::span<const std::uint16_t> entries) {
    return std::ranges::any_of(entries, [](unsigned entry) {
      return entry > 255 && entry % 256 != 0 && entry % 257 != 0;
    });
  };
  if (meaning == PHOTOMETRIC_PALETTE && std::ranges::any_of(tiff.palette(), isDeep)) {
    loaded.notices.emplace_back("its palette's 16-bit colours are cut to 8 bits");
  }
  return loaded;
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
  if ((bits < 8 && samples == 1) || (bits == 8 && !plain))
    return readAsColours(tiff, size, meaning);

  const auto type = sampleType(format, bits);
  if (!plain || !type || samples > 4 || (samples > 1 && !type->colour)) refuseKind(tiff);
  const PixelType pixel = samples == 1 ? type->grey : type->colour.value();
  LoadedImage loaded{readSamples(tiff, *type, {size, pixel}), {}};
  loaded.samples = {format, bits, samples, tiff.hasPremultipliedAlpha()};
  if (loaded.samples->premultiplied)
    loaded.notices.emplace_back("its alpha is premultiplied, which only a TIFF can say");
  if (bits != bytesPerChannel(pixel) * 8) {
    const double white = type->divisor(pixel);
    loaded.notices.push_back(fmt::format("its {}-bit samples are held as {}{}", bits, name(pixel),
                                         white == 1 ? "" : fmt::format(", with {} as 1", white)));
  }
  if (meaning == PHOTOMETRIC_MINISWHITE) {
    loaded.notices.emplace_back("it stores white as 0; its values are kept, so it looks inverted");
  }
  return loaded;
}

}  // namespace

LoadedImage readTiff(QFileDevice& file) {
  const TiffHandle tiff(file, "r");
  if (tiff.get() == nullptr) tiff.refuseAsDamaged();
  if (const auto scheme = tiff.field<std::uint16_t>(TIFFTAG_COMPRESSION);
      TIFFIsCODECConfigured(scheme) == 0) {
    throw InputError(fmt::format(
        "libtiff cannot decode its compression, number {}; save it with LZW, ZIP or none", scheme));
  }
  LoadedImage loaded = readPage(tiff);
  loaded.frame = upright(loaded.frame, tiff.field<std::uint16_t>(TIFFTAG_ORIENTATION));
  if (const auto pages = TIFFNumberOfDirectories(tiff.get()); pages > 1) {
    loaded.notices.push_back(fmt::format("only the first of its {} pages is used", pages));
  }
  return loaded;
}

}  // namespace clferry
