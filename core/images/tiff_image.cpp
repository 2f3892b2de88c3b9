#include "core/images/tiff_image.hpp"

#include <QFileDevice>
#include <cstring>

#include <fmt/format.h>

#include "core/base/errors.hpp"
#include "core/base/numbers.hpp"
#include "core/images/raw_image.hpp"
#include "core/images/tiff_calibration.hpp"
#include "core/images/tiff_page.hpp"
#include "core/images/tiff_pages.hpp"
#include "core/images/tiff_stack.hpp"

namespace clferry {
namespace {

/// ImageJ describes only the first page of a large stack, and the rest follow its pixels.
void readUndescribedPage(QFileDevice& file, const TiffHandle& tiff, std::uint64_t page, Shape shape,
                         std::span<std::byte> bytes) {
  if (tiff.field<std::uint16_t>(TIFFTAG_COMPRESSION) != COMPRESSION_NONE ||
      TIFFIsTiled(tiff.get()) != 0 || TIFFScanlineSize64(tiff.get()) != shape.rowBytes()) {
    throw InputError("its further slices are not pages of their own; save it as a plain stack");
  }
  const Bytes start = TIFFGetStrileOffset(tiff.get(), 0) + page * shape.bytes();
  file.seek(static_cast<qint64>(start));
  readBytes(file, bytes, {});
  if (TIFFIsByteSwapped(tiff.get()) != 0) reverseChannels(shape.pixel, bytes);
}

void checkAlike(const LoadedImage& own, std::uint64_t page, const LoadedImage& first) {
  std::string difference;
  if (own.frame.shape() != first.frame.shape()) {
    difference = fmt::format("is {}, and its first slice {}", describe(own.frame.shape()),
                             describe(first.frame.shape()));
  } else if (own.calibration.palette != first.calibration.palette ||
             own.calibration.whiteIsZero != first.calibration.whiteIsZero ||
             own.samples.value_or(FileSamples()).bits >
                 first.samples.value_or(FileSamples()).bits) {
    difference = "has another palette or range of values than its first slice";
  }
  if (difference.empty()) return;
  throw InputError(
      fmt::format("its page {} {}; choose pages that are alike with --slices", page, difference));
}

/// `first` is the first slice.
Frame readSlices(QFileDevice& file, const TiffHandle& tiff,
                 std::span<const std::uint64_t> directories, std::uint64_t pagesApart,
                 const LoadedImage& first, std::uint32_t depth, const ReadOptions& options) {
  const Shape shape = first.frame.shape();
  const Shape volume = shape.withDepth(depth);
  checkRoomFor(volume);
  return {volume, [&](std::span<std::byte> bytes) {
            for (std::uint32_t z = 0; z < volume.size.depth; ++z) {
              options.progress(static_cast<double>(z) / volume.size.depth);
              const std::uint64_t page = (options.slices.value().first + z) * pagesApart;
              const auto slice = bytes.subspan(z * shape.bytes(), shape.bytes());
              if (page >= directories.size()) {
                if (directories.size() > 1)
                  throw InputError("it has fewer pages than it states; save or copy it again");
                readUndescribedPage(file, tiff, page, shape, slice);
                continue;
              }
              if (TIFFSetSubDirectory(tiff.get(), directories[page]) == 0) tiff.refuseAsDamaged();
              const LoadedImage own = readTiffPage(tiff, Palette::kept);
              checkAlike(own, page, first);
              std::memcpy(slice.data(), own.frame.bytes().data(), slice.size());
            }
          }};
}

/// The current page takes at least this, as its tags tell without decoding it.
Shape leastShapeOf(const TiffHandle& tiff) {
  const auto type = sampleType(tiff.field<std::uint16_t>(TIFFTAG_SAMPLEFORMAT),
                               tiff.field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE));
  if (!type) return {tiff.pageSize(), PixelType::u8};
  const bool colour = tiff.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL) > 1;
  return {tiff.pageSize(), colour ? type->colour.value_or(type->grey) : type->grey};
}

LoadedImage readStack(QFileDevice& file, const TiffHandle& tiff, const TiffStack& stack,
                      const ReadOptions& options) {
  const Slices slices = options.slices.value();
  const std::uint32_t depth = slices.countOf(stack.slices);
  // One more than is needed shows a chain of pages that is cut short.
  const std::vector directories =
      pageDirectories(tiff, (slices.first + depth) * stack.pagesApart + (slices.last ? 0 : 1));
  const std::uint64_t first = slices.first * stack.pagesApart;
  if (TIFFSetSubDirectory(tiff.get(), directories.at(first < directories.size() ? first : 0)) == 0)
    tiff.refuseAsDamaged();
  checkRoomFor(leastShapeOf(tiff).withDepth(depth));
  LoadedImage loaded = readTiffPage(tiff, Palette::kept);
  loaded.frame = readSlices(file, tiff, directories, stack.pagesApart, loaded, depth, options);
  return loaded;
}

}  // namespace

LoadedImage readTiff(QFileDevice& file, const ReadOptions& options) {
  const TiffHandle tiff(file, "r");
  if (tiff.get() == nullptr) tiff.refuseAsDamaged();
  const auto [pages, reducedOnly] = goToFirstPage(tiff);
  const TiffStack stack = stackOf(tiff, pages);
  if (options.slices) static_cast<void>(options.slices->countOf(stack.slices));
  const bool several =
      options.slices && (pages > 1 || TIFFLastDirectory(tiff.get()) == 0) && !reducedOnly;
  Calibration calibration = calibrationOf(tiff);
  const bool measured = pages > 1 || calibration.rescales();
  LoadedImage loaded = several ? readStack(file, tiff, stack, options)
                               : readTiffPage(tiff, measured ? Palette::kept : Palette::applied);
  calibration.whiteIsZero = loaded.calibration.whiteIsZero;
  calibration.palette = loaded.calibration.palette;
  loaded.calibration = calibration;
  loaded.slicesInFile = stack.slices;

  auto& notices = loaded.notices;
  if (reducedOnly) notices.emplace_back("it is marked as a reduced copy, and holds no full image");
  if (!options.slices && pages > 1)
    notices.push_back(fmt::format(
        "only the first of its {} pages is used; --slices all reads the volume", pages));
  if (options.slices && pages > stack.slices)
    notices.push_back(firstVolumeNotice(divideUp(pages, stack.slices)));
  if (const PixelType pixel = loaded.frame.shape().pixel;
      !options.pixel && (isSigned(pixel) || pixel == PixelType::u32)) {
    notices.push_back(
        fmt::format("it is timed as {}, the type that it stores; older runs of it have other case "
                    "ids, which --pixel {} gives",
                    name(pixel), bytesPerPixel(pixel) == 4 ? "f64" : "f32"));
  }
  return loaded;
}

}  // namespace clferry
