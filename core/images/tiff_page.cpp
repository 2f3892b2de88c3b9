#include "core/images/tiff_page.hpp"

#include <array>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "core/base/errors.hpp"
#include "core/base/system/host.hpp"
#include "core/images/tiff_blocks.hpp"
#include "core/images/tiff_grid.hpp"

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

/// What samples of 0 stand for, as libtiff packs a colour.
std::uint32_t colourOfZero(const TiffHandle& tiff) {
  const auto meaning = tiff.field<std::uint16_t>(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
  if (meaning == PHOTOMETRIC_MINISWHITE || meaning == PHOTOMETRIC_SEPARATED) return 0xffffffff;
  std::uint32_t abgr = 0xff000000;
  unsigned shift = 0;
  for (const auto entries : tiff.palette()) {
    const unsigned entry = entries[0];
    abgr |= (entry > 255 ? entry >> 8U : entry) << std::exchange(shift, shift + 8);
  }
  return abgr;
}

/// libtiff turns the samples into the colours that they stand for.
void readColours(const TiffHandle& tiff, std::span<std::uint32_t> colours) {
  const TiffGrid grid(tiff);
  checkRoomFor({grid.blockSize(), PixelType::rgba8});
  TIFFRGBAImage image{};
  std::array<char, 1024> refusal{};
  if (TIFFRGBAImageBegin(&image, tiff.get(), 1, refusal.data()) == 0) refuseKind(tiff);
  const std::unique_ptr<TIFFRGBAImage, void (*)(TIFFRGBAImage*)> ending(&image, TIFFRGBAImageEnd);
  image.req_orientation = image.orientation;
  const std::shared_ptr<void> pages = freshPages(grid.blockSize().pixels() * sizeof(std::uint32_t));
  for (std::uint32_t i = 0; i < grid.count() && grid.block(i).plane == 0; ++i) {
    const TiffGrid::Block block = grid.block(i);
    const auto [width, height, depth] = block.size;
    const std::span part(static_cast<std::uint32_t*>(pages.get()), block.size.pixels());
    image.col_offset = static_cast<int>(block.left);
    image.row_offset = static_cast<int>(block.top);
    if (block.absent) {
      std::ranges::fill(part, colourOfZero(tiff));
    } else if (TIFFRGBAImageGet(&image, part.data(), width, height) == 0) {
      tiff.refuseAsDamaged();
    }
    for (std::size_t y = 0; y < height; ++y) {
      std::ranges::copy(part.subspan(y * width, width),
                        colours.subspan((block.top + y) * image.width + block.left).begin());
    }
  }
}

Frame coloursOf(const TiffHandle& tiff, Size size) {
  checkRoomFor({size, PixelType::rgba8});
  const std::shared_ptr<void> pages = freshPages(size.pixels() * sizeof(std::uint32_t));
  const std::span colours(static_cast<std::uint32_t*>(pages.get()), size.pixels());
  readColours(tiff, colours);
  const bool grey = std::ranges::all_of(
      colours, [](std::uint32_t abgr) { return abgr == (0xff000000 | (abgr & 0xff) * 0x010101); });
  const std::size_t channels = grey ? 1 : 4;
  return {Shape{size, grey ? PixelType::u8 : PixelType::rgba8}, [&](std::span<std::byte> bytes) {
            for (std::size_t i = 0; i < bytes.size(); ++i) {
              bytes[i] = static_cast<std::byte>(colours[i / channels] >> (i % channels * 8));
            }
          }};
}

bool hasDeepPalette(const TiffHandle& tiff) {
  // Programs write an 8-bit entry as itself, or as 256 or 257 times itself.
  return std::ranges::any_of(tiff.palette(), [](std::span<const std::uint16_t> entries) {
    return std::ranges::any_of(entries, [](unsigned entry) {
      return entry > 255 && entry % 256 != 0 && entry % 257 != 0;
    });
  });
}

/// Palettes, YCbCr, CMYK, Lab and grey of fewer than 8 bits.
LoadedImage readAsColours(const TiffHandle& tiff, Size size, std::uint16_t meaning) {
  LoadedImage loaded{coloursOf(tiff, size), {}};
  if (meaning == PHOTOMETRIC_SEPARATED || meaning == PHOTOMETRIC_CIELAB) {
    loaded.notices.push_back(fmt::format("its {} values are converted to RGB",
                                         meaning == PHOTOMETRIC_SEPARATED ? "CMYK" : "Lab"));
  }
  if (hasDeepPalette(tiff))
    loaded.notices.emplace_back("its palette's 16-bit colours are cut to 8 bits");
  return loaded;
}

/// Of a page of u8 whose palette was kept. libtiff would cut the colours to 8 bits.
LoadedImage inDeepColours(const LoadedImage& page) {
  const auto indexes = page.frame.bytes();
  return holdPixels(
      {page.frame.size(), {NumberKind::unsignedInteger, 2, 3}}, [&](std::span<std::byte> bytes) {
        for (std::size_t i = 0; i < 3 * indexes.size(); ++i) {
          const auto index = std::to_integer<std::size_t>(indexes[i / 3]);
          writeChannel(PixelType::u16, bytes, i, page.calibration.palette.at(i % 3).at(index));
        }
      });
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

LoadedImage readStoredPage(const TiffHandle& tiff, Palette palette) {
  const Size size = tiff.pageSize();
  const auto bits = tiff.field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE);
  const auto format = tiff.field<std::uint16_t>(TIFFTAG_SAMPLEFORMAT);
  const auto samples = tiff.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
  const auto meaning = tiff.field<std::uint16_t>(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
  const bool indexed = meaning == PHOTOMETRIC_PALETTE && samples == 1;
  const bool deep = indexed && palette == Palette::applied && bits == 8 && hasDeepPalette(tiff);
  const bool plain = meaning == PHOTOMETRIC_MINISBLACK || meaning == PHOTOMETRIC_MINISWHITE ||
                     meaning == PHOTOMETRIC_RGB || (indexed && palette == Palette::kept) || deep;
  if ((bits < 8 && samples == 1) || (bits == 8 && !plain))
    return readAsColours(tiff, size, meaning);

  const auto type = sampleType(format, bits);
  if (!plain || !type || samples > 4 || (samples > 1 && !type->colour)) refuseKind(tiff);
  const PixelType pixel = samples == 1 ? type->grey : type->colour.value();
  LoadedImage loaded{readSamples(tiff, *type, {size, pixel}), {}};
  loaded.samples = {format, bits, samples, tiff.hasPremultipliedAlpha()};
  if (bits != bytesPerChannel(pixel) * 8) {
    const double white = type->divisor(pixel);
    loaded.notices.push_back(fmt::format("its {}-bit samples are held as {}{}", bits, name(pixel),
                                         white == 1 ? "" : fmt::format(", with {} as 1", white)));
  }
  loaded.calibration.whiteIsZero = meaning == PHOTOMETRIC_MINISWHITE;
  if (!indexed) return loaded;
  std::ranges::transform(tiff.palette(), loaded.calibration.palette.begin(),
                         [](auto entries) { return std::vector(entries.begin(), entries.end()); });
  return deep ? inDeepColours(loaded) : loaded;
}

}  // namespace

LoadedImage readTiffPage(const TiffHandle& tiff, Palette palette) {
  if (const auto scheme = tiff.field<std::uint16_t>(TIFFTAG_COMPRESSION);
      TIFFIsCODECConfigured(scheme) == 0) {
    throw InputError(fmt::format(
        "libtiff cannot decode its compression, number {}; save it with LZW, ZIP or none", scheme));
  }
  LoadedImage loaded = readStoredPage(tiff, palette);
  loaded.frame = upright(loaded.frame, tiff.field<std::uint16_t>(TIFFTAG_ORIENTATION));
  std::ranges::copy(TiffGrid(tiff).notices(), std::back_inserter(loaded.notices));
  return loaded;
}

}  // namespace clferry
