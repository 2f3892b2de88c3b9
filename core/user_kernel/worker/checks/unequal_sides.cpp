#include "core/user_kernel/worker/checks/unequal_sides.hpp"

#include <numeric>

#include <fmt/format.h>

#include "core/base/numbers.hpp"
#include "core/engine/round.hpp"
#include "core/user_kernel/description/rewrite.hpp"

namespace clferry::user {
namespace {

using Sides = std::array<std::size_t, 3>;

constexpr std::string_view ifFixed =
    "a kernel that is meant for one size, or for squares, needs --fixed-size, or a size in its "
    "description";

/// The least sides that hold whole groups. They keep the small powers of two that divide the
/// frame's sides, on which vectors and tiles may rely.
Sides leastSides(Size frame, std::span<const Geometry> launches) {
  const Sides whole{frame.width, frame.height, frame.depth};
  Sides sides{std::gcd(whole[0], 32U), std::gcd(whole[1], 32U), std::gcd(whole[2], 4U)};
  for (const Geometry& launch : launches) {
    for (std::size_t i = 0; i < launch.range.size(); ++i) {
      const std::size_t pixelsAnItem =
          launch.range.size() == 1 ? 1 : divideUp(whole.at(i), countIn(launch.range[i]));
      const std::size_t group = launch.local.empty() ? 1 : launch.local[i];
      sides.at(i) = std::lcm(sides.at(i), group * pixelsAnItem);
    }
  }
  return sides;
}

/// A wide size and a tall one, of multiples of these sides.
std::vector<Size> wideAndTall(Sides sides, Size frame) {
  const std::size_t enough = frame.isVolume() ? 32 : 128;
  while (sides[0] < enough && 4 * sides[0] <= frame.width) sides[0] *= 2;
  while (sides[1] < enough && 4 * sides[1] <= frame.height) sides[1] *= 2;
  std::vector<Size> sizes;
  for (const std::size_t longer : {0U, 1U}) {
    Sides own = sides;
    while (own.at(longer) <= own.at(1 - longer)) own.at(longer) *= 2;
    while (frame.isVolume() && (own[2] == 1 || own[2] == own[0] || own[2] == own[1])) own[2] *= 2;
    const auto [width, height, depth] = own;
    sizes.push_back({static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height),
                     frame.isVolume() ? static_cast<std::uint32_t>(depth) : 1});
  }
  return sizes;
}

/// Whether the description makes sense for such a frame, in the same groups.
bool suits(Size size, const Description& description, const Configuration& configuration,
           std::span<const Geometry> launches) {
  try {
    for (std::size_t i = 0; i < launches.size(); ++i)
      geometryOf(description.launches[i], description, configuration, size, launches[i].local);
    for (const Buffer& buffer : description.buffers)
      extentOf(buffer, namesFor(size, configuration));
    return true;
  } catch (const Unsupported&) {
    return false;
  } catch (const InputError&) {
    return false;
  }
}

std::vector<Size> unequalSizes(Size frame, const Description& description,
                               const Configuration& configuration,
                               std::span<const Geometry> launches) {
  const auto unsuited = [&](Size size) {
    return !suits(size, description, configuration, launches);
  };
  Sides sides = leastSides(frame, launches);
  std::vector sizes = wideAndTall(sides, frame);
  // The range may run down the frame in its first dimension.
  if (std::ranges::any_of(sizes, unsuited)) {
    sides[0] = sides[1] = std::lcm(sides[0], sides[1]);
    sizes = wideAndTall(sides, frame);
  }
  std::erase_if(sizes, unsuited);
  if (sizes.empty()) return sizes;
  // A kernel may have room for no longer rows than the frame's, so only a square is ever exceeded.
  const Size least = std::ranges::min(sizes, {}, &Size::pixels);
  std::erase_if(sizes, [&](Size size) {
    return !size.fitsIn(frame) || (size != least && size.pixels() > (1 << 19));
  });
  if (sizes.empty() && frame.width == frame.height) sizes.push_back(least);
  return sizes;
}

}  // namespace

UnequalSides::UnequalSides(const Setup& setup, Subject& subject, std::span<const Geometry> launches)
    : setup_(setup), subject_(&subject) {
  const Configuration& configuration = setup.turn.own->configuration.value();
  const std::string defines = definesOf(configuration);
  attempt_ = "the check on a small frame" + (defines.empty() ? "" : " with " + defines);
  // A rewrite is made for one size, of a kernel that has passed this check.
  if (!subject.description().fixedSize && !rewriteOf(configuration))
    sizes_ = unequalSizes(setup.shape().size, subject.description(), configuration, launches);
}

Parameters UnequalSides::parameters() const {
  if (sizes_.empty()) return {};
  const auto [width, height, depth] = smallSideParameters;
  return {{std::string(width), sizes_[0].width},
          {std::string(height), sizes_[0].height},
          {std::string(depth), sizes_[0].depth}};
}

void UnequalSides::checkGuards(const Frame& frame) const {
  const Size size = frame.size();
  const bool equalSides =
      size.width == size.height && (!size.isVolume() || size.depth == size.width);
  const bool small = frame.bytes().size() <= (32 << 10);
  if (!equalSides && !small && !subject_->wasLost(attempt_))
    tryEachSize(&Subject::checkGuardsAt, frame,
                "A kernel that is meant for one size needs --fixed-size, or a size in its "
                "description");
}

void UnequalSides::checkAll(const Frame& frame) const {
  const std::string wayOut =
      fmt::format("That does not show at {}, so look for a width in place of a height; {}",
                  clferry::describe(frame.size()), ifFixed);
  if (subject_->wasLost(attempt_))
    throw WrongData("on a small frame with unequal sides, it crashed or hung. " + wayOut);
  tryEachSize(&Subject::checkAt, frame, wayOut);
}

void UnequalSides::tryEachSize(SizeCheck check, const Frame& frame, std::string_view wayOut) const {
  for (const Size size : sizes_) {
    setup_.turn.alive(attempt_);
    try {
      std::invoke(check, subject_, size, setup_, frame);
    } catch (const WrongData& wrong) {
      throw WrongData(
          fmt::format("on a frame of {}, {}. {}", clferry::describe(size), wrong.what(), wayOut),
          wrong.mismatch);
    } catch (const Unsupported&) {  // NOLINT(bugprone-empty-catch): the baseline's groups differ.
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): an argument needs a large frame.
    }
    setup_.turn.alive({});
  }
}

}  // namespace clferry::user
