// NRRD, by ITK's NrrdIO.

#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>
#include <regex>

#include <NrrdIO.h>

#include "core/images/formats/formats.hpp"

namespace clferry::formats {
namespace {

enum class NrrdPart : std::uint8_t { header, all };

std::shared_ptr<Nrrd> loadNrrd(const std::filesystem::path& path, NrrdPart part) {
  std::shared_ptr<Nrrd> nrrd(nrrdNew(), nrrdNuke);
  const std::shared_ptr<NrrdIoState> state(nrrdIoStateNew(), nrrdIoStateNix);
  state->skipData = part == NrrdPart::header ? AIR_TRUE : AIR_FALSE;
  if (nrrdLoad(nrrd.get(), path.c_str(), state.get()) == 0) return nrrd;
  for (const char* data : std::span(state->dataFN, state->dataFNArr->len))
    checkDataFile(path, data);
  if (part == NrrdPart::all) throw cutShort("NRRD");
  // The last line of the library's report has the cause.
  const std::shared_ptr<char> report(biffGetDone(NRRD), std::free);
  std::cmatch cause;
  std::regex_search(report.get(), cause, std::regex(R"(\w: ([^\n]{1,160})[^\n]*\n$)"));
  throw InputError("its NRRD header cannot be read (" + cause.str(1) + "); save it again");
}

std::span<const NrrdAxisInfo> axesOf(const Nrrd& nrrd) {
  return std::span(nrrd.axis).first(nrrd.dim);
}

/// In the order in which a frame has them.
enum class AxisRole : std::uint8_t { colour, space, list, stub };

AxisRole roleOf(const Nrrd& nrrd, const NrrdAxisInfo& axis) {
  const int kind = axis.kind;
  // Some programs call a colour a vector. Whole numbers of more bits would be scaled as a colour.
  const bool vector =
      (kind == nrrdKindVector || kind == nrrdKind3Vector || kind == nrrdKind4Vector) &&
      (nrrd.type == nrrdTypeUChar || nrrd.type == nrrdTypeFloat);
  const bool colour = vector || kind == nrrdKind3Color || kind == nrrdKindRGBColor ||
                      kind == nrrdKind4Color || kind == nrrdKindRGBAColor;
  if (nrrd.dim < 3 || kind == nrrdKindSpace) return AxisRole::space;
  if (colour && (axis.size == 3 || axis.size == 4)) return AxisRole::colour;
  const auto directed = [](const NrrdAxisInfo& each) {
    return std::isfinite(each.spaceDirection[0]);
  };
  const bool spatial = std::ranges::any_of(axesOf(nrrd), directed)
                           ? directed(axis)
                           : kind == nrrdKindUnknown || kind == nrrdKindDomain;
  if (spatial && kind != nrrdKindTime) return AxisRole::space;
  return axis.size > 1 ? AxisRole::list : AxisRole::stub;
}

PixelLayout nrrdLayout(const Nrrd& nrrd, std::size_t channels) {
  const auto type = static_cast<std::size_t>(nrrd.type);
  const NumberKind integer = std::span(nrrdTypeIsUnsigned)[type] != 0 ? NumberKind::unsignedInteger
                                                                      : NumberKind::signedInteger;
  return {std::span(nrrdTypeIsIntegral)[type] != 0 ? integer : NumberKind::floating,
          nrrdElementSize(&nrrd), channels};
}

/// `axes` are those in space. As in ITK, a space that names no side of the patient is DICOM's.
Placement nrrdPlacement(const Nrrd& nrrd, std::span<const NrrdAxisInfo> axes, double factor) {
  const int space = nrrd.space;
  const bool right =
      space == nrrdSpaceRightAnteriorSuperior || space == nrrdSpaceRightAnteriorSuperiorTime;
  const bool front =
      right || space == nrrdSpaceLeftAnteriorSuperior || space == nrrdSpaceLeftAnteriorSuperiorTime;
  const Triple toRightFrontHead{right ? factor : -factor, front ? factor : -factor, factor};
  Placement placement{WorldKind::scanner, {}};
  for (std::size_t i = 0; i < std::min(nrrd.spaceDim, 3U); ++i) {
    const double start = std::span(nrrd.spaceOrigin)[i];
    placement.origin.at(i) = std::isnan(start) ? 0 : start * toRightFrontHead.at(i);
    for (std::size_t axis = 0; axis < axes.size(); ++axis)
      placement.steps.at(axis).at(i) =
          std::span(axes[axis].spaceDirection)[i] * toRightFrontHead.at(i);
  }
  // A file with no space may still say where each axis starts.
  for (std::size_t i = 0; nrrd.spaceDim == 0 && i < axes.size(); ++i) {
    const double toCentre = axes[i].center == nrrdCenterNode ? 0 : axes[i].spacing / 2;
    placement.origin.at(i) = (axes[i].min + toCentre) * toRightFrontHead.at(i);
    placement.steps.at(i).at(i) = axes[i].spacing * toRightFrontHead.at(i);
  }
  if (axes.size() == 2) {
    const Triple normal = cross(placement.steps[0], placement.steps[1]);
    placement.steps[2] = stepped({}, normal, 1 / lengthOf(normal));
  }
  return placement;
}

Calibration nrrdCalibration(const Nrrd& nrrd, std::span<const unsigned> inSpace) {
  const bool anatomical = nrrd.space != nrrdSpaceUnknown && nrrd.space <= nrrdSpaceScannerXYZTime;
  std::vector<NrrdAxisInfo> axes;
  Triple steps{};
  std::array<std::string, 3> units;
  for (const unsigned axis : inSpace) {
    std::array<double, NRRD_SPACE_DIM_MAX> direction{};
    nrrdSpacingCalculate(&nrrd, axis, &steps.at(axes.size()), direction.data());
    const char* unit = nrrd.spaceDim > 0 ? nrrd.spaceUnits[0] : axesOf(nrrd)[axis].units;
    units.at(axes.size()) = unit != nullptr ? unit : (anatomical ? "mm" : "");
    axes.push_back(axesOf(nrrd)[axis]);
  }
  Calibration calibration;
  const double factor = calibration.setSpacing(steps, units);
  calibration.placement = nrrdPlacement(nrrd, axes, factor);
  return calibration;
}

}  // namespace

void readNrrd(const Reading& reading) {
  const auto header = loadNrrd(reading.path, NrrdPart::header);
  const auto role = [&](unsigned axis) { return roleOf(*header, axesOf(*header)[axis]); };
  std::vector<unsigned> order(header->dim);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, role);
  const bool colour = role(order[0]) == AxisRole::colour;
  std::vector<std::uint64_t> sides;
  std::vector<unsigned> inSpace;
  for (const unsigned axis : std::span(order).subspan(colour ? 1 : 0)) {
    sides.push_back(axesOf(*header)[axis].size);
    if (role(axis) == AxisRole::space && sides.size() <= 3) inSpace.push_back(axis);
  }
  StoredImage stored = storedArray(
      sides, nrrdLayout(*header, colour ? axesOf(*header)[order[0]].size : 1), reading.slices);
  stored.calibration = nrrdCalibration(*header, inSpace);
  if (inSpace.size() == 3) stored.calibration.startAtSlice(reading.slices.first);
  // The frames of a list all lie in one place, which no placement can say.
  if (inSpace.size() < 3 && stored.size.isVolume()) stored.calibration.placement = {};
  reading.announce(stored);

  const auto all = loadNrrd(reading.path, NrrdPart::all);
  if (!std::ranges::is_sorted(order) && nrrdAxesPermute(all.get(), all.get(), order.data()) != 0)
    throw InputError("there is too little memory to put its axes in order; save a part of it");
  reading.sendPartOf(all->data, stored);
}

}  // namespace clferry::formats
