// PGM, and its kin PBM, PPM and PAM, by Netpbm's library.

#include <cstring>
#include <memory>
#include <tuple>

#include <fmt/format.h>

#include "core/images/formats/formats.hpp"

// It defines macros with short names, and so comes last.
extern "C" {
#include <netpbm/pam.h>
}

namespace clferry::formats {
namespace {

pam netpbmHeader(std::FILE* file) {
  pam header{};
  pnm_readpaminit(file, &header, sizeof header);
  return header;
}

/// "6×4 with 1 channel of 0 to 255". The images of a volume agree in all of this.
std::string describeNetpbm(const pam& header) {
  return fmt::format("{}×{} with {} channel{} of 0 to {}", header.width, header.height,
                     header.depth, header.depth == 1 ? "" : "s", header.maxval);
}

void skipPixels(const pam& header) {
  if (header.format == PBM_FORMAT || header.format == PGM_FORMAT || header.format == PPM_FORMAT) {
    // They are text, whose length only reading can tell.
    for (int y = 0; y < header.height; ++y) pnm_readpamrow(&header, nullptr);
    return;
  }
  const off_t width = header.width;
  const off_t rowBytes = header.format == RPBM_FORMAT
                             ? (width + 7) / 8
                             : width * header.depth * header.bytes_per_sample;
  if (fseeko(header.file, rowBytes * header.height, SEEK_CUR) != 0) throw cutShort("PGM");
}

/// Whether another image follows the pixels that have just been passed.
bool anotherImageFollows(std::FILE* file) {
  int atEnd = 0;
  pnm_nextimage(file, &atEnd);
  return atEnd == 0 && std::ungetc(std::getc(file), file) == 'P';
}

/// Passes through a file whose first header has just been read. Throws unless its images are alike.
std::uint64_t countImages(const pam& first) {
  std::uint64_t count = 1;
  for (skipPixels(first); anotherImageFollows(first.file); ++count) {
    const pam next = netpbmHeader(first.file);
    if (std::tie(next.width, next.height, next.depth, next.maxval) !=
        std::tie(first.width, first.height, first.depth, first.maxval)) {
      throw InputError(fmt::format(
          "its images are no volume: the first is {}, and number {} is {}; save each by itself, "
          "as pamsplit does",
          describeNetpbm(first), count + 1, describeNetpbm(next)));
    }
    skipPixels(next);
  }
  return count;
}

void sendPixels(const pam& header, const StoredImage& stored, const Reading& reading) {
  const std::shared_ptr<::tuple> row(pnm_allocpamrow(&header), pm_freerow);
  std::vector<std::byte> bytes(stored.sliceBytes() / stored.size.height);
  const PixelType channel = stored.layout.channelBytes == 1 ? PixelType::u8 : PixelType::u16;
  for (int y = 0; y < header.height; ++y) {
    pnm_readpamrow(&header, row.get());
    for (std::size_t i = 0; const ::tuple pixel : std::span(row.get(), stored.size.width)) {
      for (const sample value : std::span(pixel, stored.layout.channels))
        writeChannel(channel, bytes, i++, static_cast<double>(value));
    }
    reading.send(bytes);
  }
}

}  // namespace

// A file may hold several images, each with its own header. They are a volume's slices.
void readNetpbm(const Reading& reading) {
  pm_init("clferry-reader", 0);
  pm_setusererrormsgfn([](const char*) { throw cutShort("PGM"); });
  const std::shared_ptr<std::FILE> file(pm_openr(reading.path.c_str()), pm_close);
  const pam first = netpbmHeader(file.get());
  const PixelLayout layout{NumberKind::unsignedInteger, first.bytes_per_sample, first.depth};
  std::vector sides{static_cast<std::uint64_t>(first.width),
                    static_cast<std::uint64_t>(first.height)};
  storedArray(sides, layout, {});  // It refuses sides past the limit before any pixel is passed.
  sides.push_back(countImages(first));
  const StoredImage stored = storedArray(sides, layout, reading.slices);
  reading.announce(stored);

  pm_seek(file.get(), 0);
  for (std::uint64_t slice = 0; slice < reading.slices.first + stored.size.depth; ++slice) {
    if (slice > 0) anotherImageFollows(file.get());
    const pam header = netpbmHeader(file.get());
    if (slice < reading.slices.first) {
      skipPixels(header);
    } else {
      sendPixels(header, stored, reading);
    }
  }
}

}  // namespace clferry::formats
