#include "core/base/frames/calibration.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <map>

namespace clferry {
namespace {

void forEachPlacement(Calibration& calibration, const auto& change) {
  change(calibration.placement);
  if (calibration.nifti) change(calibration.nifti->rigid);
}

}  // namespace

double dot(Triple a, Triple b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

Triple cross(Triple a, Triple b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

double lengthOf(Triple step) { return std::sqrt(dot(step, step)); }

Triple stepped(Triple from, Triple step, double count) {
  return {from[0] + count * step[0], from[1] + count * step[1], from[2] + count * step[2]};
}

std::optional<double> millimetresIn(std::string unit) {
  // Both the micro sign and the Greek letter are in use, and ImageJ escapes the first.
  static const std::map<std::string, double> lengths{
      {"pm", 1e-9},         {"Å", 1e-7},         {"angstrom", 1e-7}, {"nm", 1e-6},
      {"nanometer", 1e-6},  {"nanometre", 1e-6}, {"um", 1e-3},       {"\u00b5m", 1e-3},
      {"\u03bcm", 1e-3},    {"\\u00b5m", 1e-3},  {"micron", 1e-3},   {"micrometer", 1e-3},
      {"micrometre", 1e-3}, {"mm", 1},           {"millimeter", 1},  {"millimetre", 1},
      {"cm", 10},           {"centimeter", 10},  {"centimetre", 10}, {"in", 25.4},
      {"inch", 25.4},       {"m", 1000},         {"meter", 1000},    {"metre", 1000}};
  for (char& letter : unit) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(std::tolower(letter));
  }
  if (unit.size() > 3 && unit.ends_with('s')) unit.pop_back();
  return lengths.contains(unit) ? std::optional(lengths.at(unit)) : std::nullopt;
}

bool Placement::sound() const {
  return std::isnormal(dot(cross(steps[0], steps[1]), steps[2])) && std::isfinite(lengthOf(origin));
}

Placement fromLeftBackHead(std::array<Triple, 3> steps, Triple origin) {
  const auto turned = [](Triple each) { return Triple{-each[0], -each[1], each[2]}; };
  std::ranges::transform(steps, steps.begin(), turned);
  return {WorldKind::scanner, steps, turned(origin)};
}

double Calibration::setSpacing(Triple steps, const std::array<std::string, 3>& units) {
  const std::optional first = millimetresIn(units[0]);
  const bool fine = first.value_or(1) < 1;
  const double kept = fine ? 1e-3 : 1;
  unit = first ? (fine ? LengthUnit::micrometre : LengthUnit::millimetre) : LengthUnit::unknown;
  for (std::size_t i = 0; i < 3; ++i) {
    const double factor = first ? millimetresIn(units.at(i)).value_or(*first) / kept : 1;
    spacing.at(i) = std::isnormal(steps.at(i)) ? std::abs(steps.at(i)) * factor : 1;
  }
  return first.value_or(1) / kept;
}

void Calibration::startAtSlice(std::uint32_t first) {
  forEachPlacement(
      *this, [&](Placement& each) { each.origin = stepped(each.origin, each.steps[2], first); });
}

void Calibration::swapAxes(Axes axes) {
  spacing = swapped(spacing, axes);
  forEachPlacement(*this, [&](Placement& each) { each.steps = swapped(each.steps, axes); });
}

void Calibration::dropUnsound() {
  for (double& step : spacing) step = std::isnormal(step) ? std::abs(step) : 1;
  forEachPlacement(*this, [](Placement& each) { each = each.sound() ? each : Placement(); });
  if (!std::isnormal(slope)) slope = 1;
  if (!std::isfinite(intercept)) intercept = 0;
  if (nifti && !std::isfinite(nifti->timeStep + lengthOf(nifti->intentParameters)))
    nifti = NiftiFacts{nifti->rigid};
}

}  // namespace clferry
