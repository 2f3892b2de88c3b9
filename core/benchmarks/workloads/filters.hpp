#pragma once

#include <numbers>
#include <vector>

#include "core/engine/verifying/calculated.hpp"

// What the kernels that calculate must give, in double precision. All of them treat the channels
// apart, and take a pixel beyond the frame's edge from the edge.
namespace clferry {

/// One half of a Gaussian whose sigma is half its radius, centre first. The whole sums to 1.
std::vector<double> gaussianWeights(std::uint32_t radius);

/// The sample kernels turn the frame about its centre by 30°, and enlarge it 1.25 times. A result
/// pixel at (x, y) from the centre comes from (cos·x − sin·y, sin·x + cos·y).
struct Warp {
  static constexpr float cos = std::numbers::sqrt3_v<float> / 2 / 1.25F;
  static constexpr float sin = 0.5F / 1.25F;
};

/// The 9 pixels whose mean an access kernel takes.
constexpr Size patchOf(Reads reads) {
  if (reads == Reads::neighbourhood) return {3, 3};
  return reads == Reads::rows ? Size{9, 1} : Size{1, 9};
}

Reference gaussianReference(std::uint32_t radius);
Reference warpReference(Shape shape);
Reference meanReference(Reads reads);

namespace workloads {

const Workload& convolve();
const Workload& sample();
const Workload& average();

// The passes of a convolution.
// NOLINTBEGIN(bugprone-throwing-static-initialization,cert-err58-cpp)
inline const Phase rowPass{"row-pass"}, columnPass{"column-pass"}, transposePass{"transpose"},
    secondRowPass{"second-row-pass"}, transposeBack{"transpose-back"};
// NOLINTEND(bugprone-throwing-static-initialization,cert-err58-cpp)

}  // namespace workloads
}  // namespace clferry
