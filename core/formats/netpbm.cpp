// PGM, and its kin PBM, PPM and PAM, by Netpbm's library.

#include <cstring>
#include <memory>

#include "core/formats/formats.hpp"

// It defines macros with short names, and so comes last.
extern "C" {
#include <netpbm/pam.h>
}

namespace clferry::formats {

void readNetpbm(const Reading& reading) {
  pm_init("clferry-reader", 0);
  pm_setusererrormsgfn([](const char*) { throw cutShort("PGM"); });
  const std::shared_ptr<std::FILE> file(pm_openr(reading.path.c_str()), pm_close);
  pam header{};
  pnm_readpaminit(file.get(), &header, sizeof header);
  const PixelLayout layout{NumberKind::unsignedInteger, header.bytes_per_sample, header.depth};
  const StoredImage stored = storedArray(
      {static_cast<std::uint64_t>(header.width), static_cast<std::uint64_t>(header.height)}, layout,
      reading.slices);
  reading.announce(stored);
  const std::shared_ptr<::tuple> row(pnm_allocpamrow(&header), pm_freerow);
  std::vector<std::byte> bytes(stored.sliceBytes() / stored.size.height);
  const PixelType channel = layout.channelBytes == 1 ? PixelType::u8 : PixelType::u16;
  for (int y = 0; y < header.height; ++y) {
    pnm_readpamrow(&header, row.get());
    for (std::size_t i = 0; const ::tuple pixel : std::span(row.get(), stored.size.width)) {
      for (const sample value : std::span(pixel, layout.channels))
        writeChannel(channel, bytes, i++, static_cast<double>(value));
    }
    reading.send(bytes);
  }
}

}  // namespace clferry::formats
