#include "core/user_kernel/counter/sample.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/base/numbers.hpp"

namespace clferry::user {

std::vector<std::vector<GroupSides>> sampleOfGroups(GroupSides groups, GroupSides local) {
  constexpr std::size_t wantedItems = 8192;
  constexpr std::size_t itemsAcross = 64;
  constexpr std::size_t mostRows = 64;
  // The powers of 1/g, where g⁴ = g + 1: multiples of them fill a cube evenly.
  constexpr std::array strides{0.8191725134, 0.6710436067, 0.5497004779};

  const GroupSides row{std::min(groups[0], std::max<std::size_t>(itemsAcross / local[0], 2)), 1, 1};
  const std::size_t wanted =
      std::min(divideUp(wantedItems, row[0] * local[0] * local[1] * local[2]), mostRows);
  std::set<GroupSides> taken;
  std::vector<std::vector<GroupSides>> rows;
  for (std::size_t attempt = 0; attempt < 4 * wanted && rows.size() < wanted; ++attempt) {
    GroupSides start{};
    for (std::size_t i = 0; i < start.size(); ++i) {
      const std::size_t border = groups.at(i) >= row.at(i) + 2 ? 1 : 0;
      const std::size_t places = (groups.at(i) - 2 * border) / row.at(i);
      const double share = std::fmod(0.5 + strides.at(i) * static_cast<double>(attempt), 1);
      start.at(i) =
          border + static_cast<std::size_t>(share * static_cast<double>(places)) * row.at(i);
    }
    if (!taken.insert(start).second) continue;
    auto& added = rows.emplace_back(row[0], start);
    for (std::size_t i = 0; i < added.size(); ++i) added[i][0] += i;
  }
  return rows;
}

}  // namespace clferry::user
