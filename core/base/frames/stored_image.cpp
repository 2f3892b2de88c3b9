#include "core/base/frames/stored_image.hpp"

#include <functional>
#include <numeric>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/base/errors.hpp"
#include "core/base/limits.hpp"

namespace clferry {

StoredImage storedArray(std::vector<std::uint64_t> sides, PixelLayout layout, Slices slices) {
  const auto stated = fmt::to_string(fmt::join(sides, "×"));
  sides.resize(std::max<std::size_t>(sides.size(), 3), 1);
  if (std::ranges::count(sides, 0) > 0)
    throw InputError(fmt::format("it is {}, and so has no pixels; save it again", stated));
  if (std::max(sides[0], sides[1]) > limits::frameSide) {
    throw InputError(fmt::format("it is {}, and a side may be at most {}; save a part of it",
                                 stated, limits::frameSide));
  }
  StoredImage stored{{static_cast<std::uint32_t>(sides[0]), static_cast<std::uint32_t>(sides[1]),
                      slices.countOf(sides[2])},
                     layout,
                     sides[2]};
  const std::uint64_t volumes =
      std::reduce(sides.begin() + 3, sides.end(), std::uint64_t{1}, std::multiplies());
  if (volumes > 1) stored.notices.push_back(firstVolumeNotice(volumes));
  return stored;
}

std::string firstVolumeNotice(std::uint64_t volumes) {
  return fmt::format("it holds {} volumes, and only the first is used", formatCount(volumes));
}

}  // namespace clferry
