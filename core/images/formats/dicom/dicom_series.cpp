#include "core/images/formats/dicom/dicom_series.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include <fmt/format.h>

#include "core/base/errors.hpp"
#include "core/base/frames/stored_image.hpp"
#include "core/base/numbers.hpp"
#include "core/base/wording.hpp"

namespace clferry::formats {
namespace {

/// Whether two slices have one orientation and one pixel size, but for the rounding of their tags.
bool liesLike(const DicomSlice& a, const DicomSlice& b) {
  if (!a.plane || !b.plane) return !a.plane && !b.plane;
  const auto near = [](Triple u, Triple v) {
    return lengthOf(stepped(u, v, -1)) < 2e-3 * lengthOf(u);
  };
  return near(a.plane->along, b.plane->along) && near(a.plane->down, b.plane->down) &&
         near({a.spacing[0], a.spacing[1]}, {b.spacing[0], b.spacing[1]});
}

/// One that lies like over half of them, by Boyer and Moore's vote.
std::optional<DicomSlice> usualOf(std::span<const DicomSlice> slices) {
  const DicomSlice* leader = slices.data();
  const auto likeLeader = [&](const DicomSlice& each) { return liesLike(*leader, each); };
  for (std::ptrdiff_t lead = 0; const DicomSlice& slice : slices) {
    if (lead == 0) leader = &slice;
    lead += likeLeader(slice) ? 1 : -1;
  }
  const bool most = 2 * std::ranges::count_if(slices, likeLeader) > std::ssize(slices);
  return most ? std::optional(*leader) : std::nullopt;
}

void leaveOut(DicomSeries& series, std::string_view reason, const auto& isStranger) {
  const auto strangers = std::ranges::stable_partition(series.slices, std::not_fn(isStranger));
  if (strangers.empty() || strangers.size() == series.slices.size()) return;
  series.notices.push_back(fmt::format(
      "{} left out, {} '{}': {}", countOf(strangers.size(), "slice"),
      strangers.size() > 1 ? "such as" : "in", strangers.front().file.filename().string(), reason));
  std::ranges::move(strangers, std::back_inserter(series.strangers));
  series.slices.erase(strangers.begin(), strangers.end());
}

void keepOneOrientation(DicomSeries& series, bool oneFile) {
  const std::optional usual = usualOf(series.slices);
  if (!usual && !oneFile) {
    throw InputError(
        "most of its slices do not share one orientation and pixel size; name one file, or put "
        "those that do in a folder of their own");
  }
  if (!usual && std::ranges::adjacent_find(series.slices, liesLike) == series.slices.end()) {
    // A film of a view that turns.
    for (DicomSlice& slice : series.slices) slice.plane.reset();
  }
  const DicomSlice kept = usual.value_or(series.slices.front());
  leaveOut(series, "another orientation or pixel size than the rest",
           [&](const DicomSlice& each) { return !liesLike(kept, each); });
}

bool atOnePlace(const DicomSlice& a, const DicomSlice& b) {
  return std::abs(a.plane.value().order - b.plane.value().order) < a.spacing[0] / 100;
}

/// Where places repeat, as in a series over time, the first volume is kept.
void orderInSpace(DicomSeries& series) {
  std::vector<DicomSlice> slices = series.slices;
  std::ranges::stable_sort(slices, {}, [](const DicomSlice& a) { return a.plane.value().order; });
  if (atOnePlace(slices.front(), slices.back())) return;  // A film of one place.
  if (std::ranges::adjacent_find(slices, atOnePlace) != slices.end()) {
    // A later volume must not fill a gap in the first.
    const auto first = std::ranges::min(slices, {}, &DicomSlice::volume).volume;
    std::erase_if(slices, [&](const DicomSlice& each) { return each.volume != first; });
  }
  const std::size_t all = series.slices.size();
  series.slices.clear();
  for (DicomSlice& slice : slices) {
    if (series.slices.empty() || !atOnePlace(series.slices.back(), slice))
      series.slices.push_back(std::move(slice));
    else if (slice.number < series.slices.back().number)
      series.slices.back() = std::move(slice);
  }
  if (series.slices.size() < all)
    series.notices.push_back(firstVolumeNotice(divideUp(all, series.slices.size())));
}

}  // namespace

DicomSeries seriesOf(std::vector<DicomSlice> slices) {
  const bool oneFile = slices.front().file == slices.back().file;
  DicomSeries series{std::move(slices)};
  std::ranges::stable_sort(series.slices, {}, &DicomSlice::number);
  leaveOut(series, "a localizer", [](const DicomSlice& each) { return each.localizer; });
  keepOneOrientation(series, oneFile);
  if (series.slices.front().plane) {
    orderInSpace(series);
  } else if (!oneFile) {
    series.notices.emplace_back(
        "its slices have no positions, so they are in the order of their numbers");
  }
  return series;
}

Calibration calibrationOf(std::span<const DicomSlice> slices) {
  const DicomSlice& first = slices.front();
  Calibration calibration{.spacing = first.spacing,
                          .unit = first.unit,
                          .slope = first.slope,
                          .intercept = first.intercept};
  if (!first.plane || (slices.size() > 1 && atOnePlace(first, slices.back()))) return calibration;
  const DicomPlane& plane = *first.plane;
  // Under a tilted gantry, the step from slice to slice is not along their normal.
  Triple step = stepped({}, plane.normal(), first.spacing[2]);
  if (slices.size() > 1) {
    step = stepped({}, stepped(slices.back().plane.value().origin, plane.origin, -1),
                   1 / static_cast<double>(slices.size() - 1));
    calibration.spacing[2] = std::abs(dot(step, plane.normal()));
  }
  // Scanners round positions, some to a tenth of a millimetre.
  const double rounding = std::min(0.1, calibration.spacing[2] / 10);
  for (double z = 0; const DicomSlice& slice : slices) {
    const Triple expected = stepped(plane.origin, step, z++);
    if (lengthOf(stepped(slice.plane.value().origin, expected, -1)) > rounding)
      calibration.evenSlices = false;
  }
  if (first.unit == LengthUnit::unknown) return calibration;
  calibration.placement = fromLeftBackHead(
      {stepped({}, plane.along, first.spacing[0]), stepped({}, plane.down, first.spacing[1]), step},
      plane.origin);
  return calibration;
}

}  // namespace clferry::formats
