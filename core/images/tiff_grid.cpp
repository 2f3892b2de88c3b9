#include "core/images/tiff_grid.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/numbers.hpp"

namespace clferry {

TiffGrid::TiffGrid(const TiffHandle& tiff)
    : tiff_(&tiff),
      tiled_(TIFFIsTiled(tiff.get()) != 0),
      page_(tiff.pageSize()),
      block_(tiled_ ? Size{tiff.field<std::uint32_t>(TIFFTAG_TILEWIDTH),
                           tiff.field<std::uint32_t>(TIFFTAG_TILELENGTH)}
                    : Size{page_.width, std::min(tiff.field<std::uint32_t>(TIFFTAG_ROWSPERSTRIP),
                                                 page_.height)}) {}

std::uint32_t TiffGrid::count() const {
  const bool inPlanes = tiff_->field<std::uint16_t>(TIFFTAG_PLANARCONFIG) != PLANARCONFIG_CONTIG;
  return static_cast<std::uint32_t>(
      divideUp(page_.width, block_.width) * divideUp(page_.height, block_.height) *
      (inPlanes ? tiff_->field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL) : 1U));
}

TiffGrid::Block TiffGrid::block(std::uint32_t number) const {
  const auto across = static_cast<std::uint32_t>(divideUp(page_.width, block_.width));
  const auto down = static_cast<std::uint32_t>(divideUp(page_.height, block_.height));
  Block block;
  block.left = number % across * block_.width;
  block.top = number / across % down * block_.height;
  block.size = {std::min(block_.width, page_.width - block.left),
                std::min(block_.height, page_.height - block.top)};
  block.plane = static_cast<std::uint16_t>(number / across / down);
  // A page that is a stack of its own has its planes that much further apart.
  block.number = tiled_ ? TIFFComputeTile(tiff_->get(), block.left, block.top, 0, block.plane)
                        : TIFFComputeStrip(tiff_->get(), block.top, block.plane);
  int unlisted = 0;
  block.absent = TIFFGetStrileOffsetWithErr(tiff_->get(), block.number, &unlisted) == 0 ||
                 TIFFGetStrileByteCount(tiff_->get(), block.number) == 0;
  if (unlisted != 0) tiff_->refuseAsDamaged();
  return block;
}

std::vector<std::string> TiffGrid::notices() const {
  std::uint32_t absent = 0;
  for (std::uint32_t i = 0; i < count(); ++i) absent += block(i).absent ? 1U : 0U;
  if (absent == 0) return {};
  return {fmt::format("it leaves out {} of its {} {}, whose samples are taken as 0", absent,
                      count(), tiled_ ? "tiles" : "strips")};
}

}  // namespace clferry
