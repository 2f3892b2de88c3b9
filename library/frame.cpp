#include "clferry/frame.hpp"

#include "core/base/frames/phantom.hpp"
#include "library/boundary.hpp"

namespace clferry::v1 {

// Both enums list the types in the order of their names in the core.
clferry::PixelType inside(PixelType pixel) { return static_cast<clferry::PixelType>(pixel); }
PixelType outside(clferry::PixelType pixel) { return static_cast<PixelType>(pixel); }

clferry::Shape inside(Shape shape) {
  const clferry::Shape own{{shape.width, shape.height}, inside(shape.pixel)};
  checkLimits(own);
  return own;
}

std::size_t bytesPerPixel(PixelType pixel) { return clferry::bytesPerPixel(inside(pixel)); }

std::vector<std::byte> makePhantom(Shape shape, PhantomVariant variant) {
  return guarded([&] {
    const Frame phantom = clferry::makePhantom(
        inside(shape), variant == PhantomVariant::original ? clferry::PhantomVariant::original
                                                           : clferry::PhantomVariant::modified);
    return std::vector(phantom.bytes().begin(), phantom.bytes().end());
  });
}

}  // namespace clferry::v1
