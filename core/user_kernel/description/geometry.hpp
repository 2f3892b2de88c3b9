#pragma once

#include "core/user_kernel/description/description.hpp"
#include "core/user_kernel/description/expression.hpp"

// What a description's sizes come to for one frame and one configuration. All of these throw
// InputError for an expression that makes no sense.
namespace clferry::user {

/// The frame's sides, and the defines that are numbers.
Names namesFor(Size frame, const Configuration& configuration = {});

struct Extent {
  Value across;
  Value down;
  Value deep;
  Element type;
  StructLayout structure;  ///< What it is compared as: the kernel's struct, or else its type.

  [[nodiscard]] std::size_t count() const {
    return countIn(across) * countIn(down) * countIn(deep);
  }
  [[nodiscard]] Size size() const;
  [[nodiscard]] Bytes rowBytes() const { return countIn(across) * type.bytes(); }
  [[nodiscard]] Bytes bytes() const { return count() * type.bytes(); }
  /// As a frame: of its own pixel type if there is one, and else of bytes.
  [[nodiscard]] Shape shape() const;
};

/// The limit of one buffer.
inline constexpr Bytes largestBuffer = (Bytes{4} << 30) - 1;

Extent extentOf(const Buffer& buffer, const Names& names);

/// Throws InputError for more work-items than drivers can count.
void checkRange(std::span<const Value> range);

/// Those of a range's sides that need no names but these. It throws nothing.
std::vector<Value> knownSides(const Expressions& range, const Names& names);

struct Geometry {
  std::vector<Value> range;
  std::vector<Value> offset;
  std::vector<std::size_t> local;  ///< Empty for the driver's choice.
  Names names;                     ///< With local_x, local_y and local_z, where those are known.
};

/// `required` is the kernel's reqd_work_group_size, or empty. Throws Unsupported for groups that
/// cannot launch the range.
Geometry geometryOf(const Launch& launch, const Description& description,
                    const Configuration& configuration, Size frame,
                    std::span<const std::size_t> required = {});

/// The name under which a case reports one side of the groups of one of its launches.
std::string groupParameter(std::size_t launch, std::size_t dimension);

/// The group in which a launch ran, which its kernel may have required. Empty for the driver's
/// choice.
std::vector<std::size_t> launchedGroup(const std::map<std::string, std::uint64_t>& parameters,
                                       std::size_t launch);

/// The names under which a case reports the sides of a small frame that it was checked on too.
inline constexpr auto smallSideParameters = names("small-width", "small-height", "small-depth");

/// "16×16"
std::string describeSides(std::span<const std::size_t> sides);
std::vector<std::size_t> countsIn(std::span<const Value> values);

}  // namespace clferry::user
