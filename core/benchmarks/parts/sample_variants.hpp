#pragma once

#include <fmt/format.h>

#include "core/benchmarks/parts/kernel_route.hpp"
#include "core/benchmarks/parts/value_options.hpp"
#include "core/benchmarks/workloads/filters.hpp"

namespace clferry {

/// Of a kernel that turns and enlarges the frame.
inline std::vector<KernelVariant> sampleVariants(const kernels::Source& source, Shape shape) {
  const PixelType pixel = shape.pixel;
  return pixelPerItem(source, shape.size,
                      fmt::format("{} -DCOS={} -DSIN={} -DFULL_SCALE={}", valueOptions(pixel),
                                  literal(Warp::cos, pixel), literal(Warp::sin, pixel),
                                  literal(fullScale(pixel), pixel)));
}

}  // namespace clferry
