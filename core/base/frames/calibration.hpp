#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/frames/shape.hpp"

namespace clferry {

/// A point or a step in space, or a value for each of a volume's axes.
using Triple = std::array<double, 3>;

inline constexpr std::array<Triple, 3> unitSteps{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

double dot(Triple a, Triple b);
Triple cross(Triple a, Triple b);
double lengthOf(Triple step);
/// `from + count * step`
Triple stepped(Triple from, Triple step, double count);

// NIfTI numbers these two alike.
enum class LengthUnit : std::uint8_t { unknown, metre, millimetre, micrometre };
enum class WorldKind : std::uint8_t { unknown, scanner, aligned, talairach, mni, otherTemplate };

/// Nothing for a name that is no known length's. Case does not matter.
std::optional<double> millimetresIn(std::string unit);

/// Where the voxels lie. As in NIfTI, the world's axes run to the patient's right, front and head.
struct Placement {
  WorldKind world = WorldKind::unknown;
  std::array<Triple, 3> steps = unitSteps;  ///< From one voxel to the next, along x, y and z.
  Triple origin{};                          ///< The first voxel's centre.

  [[nodiscard]] bool known() const { return world != WorldKind::unknown; }
  /// Whether the steps are finite and span a volume.
  [[nodiscard]] bool sound() const;
};

/// From axes that run to the patient's left, back and head, as those of DICOM and ITK do.
Placement fromLeftBackHead(std::array<Triple, 3> steps, Triple origin);

/// What only a NIfTI says, in its own numbers.
struct NiftiFacts {
  Placement rigid{};  ///< Its qform, which may lie in another world than its sform.
  int timeUnit = 0;
  double timeStep = 1;
  int intent = 0;  ///< What the values are, such as labels or a statistic.
  Triple intentParameters{};
};

/// What a file says of its pixels' meaning. It changes no pixel.
struct Calibration {
  Triple spacing{1, 1, 1};                ///< From one pixel to the next, along x, y and z.
  LengthUnit unit = LengthUnit::unknown;  ///< Of the spacing and the placements.
  bool evenSlices = true;                 ///< Else no spacing or placement is true of them all.
  Placement placement{};
  // A stored value stands for `slope * value + intercept`, as in Hounsfield units.
  double slope = 1;
  double intercept = 0;
  // How grey values are meant to be shown.
  bool whiteIsZero = false;
  std::array<std::vector<std::uint16_t>, 3> palette{};  ///< Red, green and blue, or empty.
  std::optional<NiftiFacts> nifti{};

  [[nodiscard]] bool rescales() const { return slope != 1 || intercept != 0; }
  [[nodiscard]] bool placed() const { return placement.known() || (nifti && nifti->rigid.known()); }
  [[nodiscard]] bool spaced() const {
    return unit != LengthUnit::unknown || spacing != Triple{1, 1, 1};
  }

  /// Takes the unit from the first axis, and converts the others' spacing to it. Gives the factor
  /// for other lengths that are in the first axis's unit.
  double setSpacing(Triple steps, const std::array<std::string, 3>& units);
  void dropRescale() {
    slope = 1;
    intercept = 0;
  }
  /// For a part of the volume that starts at this slice.
  void startAtSlice(std::uint32_t first);
  void swapAxes(Axes axes);
  /// Forgets each part that has a number which means nothing.
  void dropUnsound();
};

}  // namespace clferry
