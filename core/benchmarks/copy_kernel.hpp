#pragma once

#include "core/benchmarks/kernel_route.hpp"
#include "kernels/sources.hpp"

namespace clferry {

/// The kernel between an upload and a download. It reads and writes every pixel once, which is the
/// least that any real kernel does.
inline Kernel copyKernel(const Setup& setup) {
  const Shape shape = setup.shape();
  std::vector<KernelVariant> variants;
  if (setup.memory == Memory::image) {
    variants = pixelPerItem<kernels::copy_image>(shape, setup.device.info());
  } else {
    for (const Extent group : groupsFrom({256, 1})) {
      variants.push_back({"a pixel an item",
                          &kernels::copy_pixels,
                          "",
                          group,
                          {divideUp(shape.size.pixels(), group[0]), 1}});
    }
  }
  return {setup.device, variants, shape, setup.memory, setup.memory};
}

}  // namespace clferry
