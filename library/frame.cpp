#include "clferry/frame.hpp"

#include "core/base/frames/phantom.hpp"
#include "library/boundary.hpp"

namespace clferry::v1 {

// Both enums list the types in the order of their names in the core.
clferry::PixelType inside(PixelType pixel) { return static_cast<clferry::PixelType>(pixel); }
PixelType outside(clferry::PixelType pixel) { return static_cast<PixelType>(pixel); }

clferry::Shape inside(Volume volume) {
  const clferry::Shape own{{volume.slice.width, volume.slice.height, volume.depth},
                           inside(volume.slice.pixel)};
  checkLimits(own);
  return own;
}

std::size_t bytesPerPixel(PixelType pixel) { return clferry::bytesPerPixel(inside(pixel)); }

Volume Volume::transposed(Axes axes) const {
  const auto [x, y, z] =
      Size{slice.width, slice.height, depth}.transposed(static_cast<clferry::Axes>(axes));
  return {{x, y, slice.pixel}, z};
}

std::vector<std::byte> makePhantom(Shape shape, PhantomVariant variant) {
  return makePhantomVolume({shape}, variant);
}

std::vector<std::byte> makePhantomVolume(Volume volume, PhantomVariant variant) {
  return guarded([&] {
    const Frame phantom = clferry::makePhantom(
        inside(volume), variant == PhantomVariant::original ? clferry::PhantomVariant::original
                                                            : clferry::PhantomVariant::modified);
    return std::vector(phantom.bytes().begin(), phantom.bytes().end());
  });
}

}  // namespace clferry::v1
