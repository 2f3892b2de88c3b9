#include "core/images/nifti_writer.hpp"

#include <cmath>
#include <cstring>
#include <map>

#include <fmt/format.h>
#include <nifti2_io.h>

namespace clferry {
namespace {

std::optional<short> niftiTypeOf(PixelType pixel) {
  using enum PixelType;
  static const std::map<PixelType, short> types{
      {u8, DT_UINT8},  {u16, DT_UINT16},  {u32, DT_UINT32},  {i8, DT_INT8},    {i16, DT_INT16},
      {i32, DT_INT32}, {f32, DT_FLOAT32}, {f64, DT_FLOAT64}, {rgb8, DT_RGB24}, {rgba8, DT_RGBA32}};
  return types.contains(pixel) ? std::optional(types.at(pixel)) : std::nullopt;
}

nifti_dmat44 matrixOf(const Placement& placement) {
  nifti_dmat44 matrix{};
  for (std::size_t i = 0; i < 3; ++i) {
    const auto& [x, y, z] = placement.steps;
    std::ranges::copy(std::array{x.at(i), y.at(i), z.at(i), placement.origin.at(i)},
                      std::begin(std::span(matrix.m)[i]));
  }
  return matrix;
}

void setSform(nifti_1_header& header, const Placement& placement) {
  header.sform_code = static_cast<short>(placement.world);
  const nifti_dmat44 matrix = matrixOf(placement);
  for (std::size_t i = 0; float* row : {&header.srow_x[0], &header.srow_y[0], &header.srow_z[0]})
    std::ranges::transform(std::span(matrix.m)[i++], row,
                           [](double x) { return static_cast<float>(x); });
}

/// A qform leaves out its rotation's first part, and a reader takes the root of what the others
/// lack to 1. For half a turn, which a swap often gives, their rounding must leave nothing.
std::array<float, 3> roundedRotation(Triple parts) {
  std::array<float, 3> rounded{};
  for (std::size_t i = 0; i < 3; ++i) {
    rounded.at(i) = static_cast<float>(parts.at(i));
    if (dot(parts, parts) > 1 - 1e-9 && std::abs(rounded.at(i)) < std::abs(parts.at(i)))
      rounded.at(i) = std::nextafter(rounded.at(i), 2 * rounded.at(i));
  }
  return rounded;
}

void setQform(nifti_1_header& header, const Placement& placement) {
  header.qform_code = static_cast<short>(placement.world);
  Triple rotation{};
  double handedness = 1;
  nifti_dmat44_to_quatern(matrixOf(placement), rotation.data(), &rotation[1], &rotation[2], nullptr,
                          nullptr, nullptr, nullptr, nullptr, nullptr, &handedness);
  const auto [b, c, d] = roundedRotation(rotation);
  header.quatern_b = b;
  header.quatern_c = c;
  header.quatern_d = d;
  header.qoffset_x = static_cast<float>(placement.origin[0]);
  header.qoffset_y = static_cast<float>(placement.origin[1]);
  header.qoffset_z = static_cast<float>(placement.origin[2]);
  header.pixdim[0] = static_cast<float>(handedness);
}

/// Whether a qform can say it too, which has only a rotation and the spacing.
bool isRigid(const Placement& placement, Triple spacing) {
  for (std::size_t i = 0; i < 3; ++i) {
    const Triple step = placement.steps.at(i);
    const Triple next = placement.steps.at((i + 1) % 3);
    if (std::abs(dot(step, next)) > 1e-4 * lengthOf(step) * lengthOf(next) ||
        std::abs(lengthOf(step) / spacing.at(i) - 1) > 1e-4)
      return false;
  }
  return true;
}

void setCalibration(nifti_1_header& header, const Calibration& calibration) {
  const NiftiFacts facts = calibration.nifti.value_or(NiftiFacts{
      isRigid(calibration.placement, calibration.spacing) ? calibration.placement : Placement()});
  std::ranges::transform(calibration.spacing, &header.pixdim[1],
                         [](double step) { return static_cast<float>(step); });
  header.pixdim[4] = static_cast<float>(facts.timeStep);
  header.xyzt_units = static_cast<char>(static_cast<int>(calibration.unit) | facts.timeUnit);
  header.scl_slope = static_cast<float>(calibration.slope);
  header.scl_inter = static_cast<float>(calibration.intercept);
  header.intent_code = static_cast<short>(facts.intent);
  header.intent_p1 = static_cast<float>(facts.intentParameters[0]);
  header.intent_p2 = static_cast<float>(facts.intentParameters[1]);
  header.intent_p3 = static_cast<float>(facts.intentParameters[2]);
  if (calibration.placement.known()) setSform(header, calibration.placement);
  if (facts.rigid.known()) setQform(header, facts.rigid);
}

}  // namespace

std::optional<std::string> whyNotNifti(Shape shape) {
  if (!niftiTypeOf(shape.pixel)) return fmt::format("NIfTI has no {} pixels", name(shape.pixel));
  if (std::max({shape.size.width, shape.size.height, shape.size.depth}) <= INT16_MAX)
    return std::nullopt;
  return fmt::format("NIfTI's sides are at most {}", INT16_MAX);
}

std::string niftiHeader(Shape shape, const Calibration& calibration) {
  std::string bytes(sizeof(nifti_1_header) + sizeof(nifti1_extender), '\0');
  nifti_1_header header{};
  header.sizeof_hdr = sizeof header;
  std::ranges::fill(header.dim, 1);
  std::ranges::fill(header.pixdim, 1);
  header.dim[0] = shape.size.isVolume() ? 3 : 2;
  std::ranges::transform(std::array{shape.size.width, shape.size.height, shape.size.depth},
                         &header.dim[1],
                         [](std::uint32_t side) { return static_cast<short>(side); });
  header.datatype = niftiTypeOf(shape.pixel).value();
  header.bitpix = static_cast<short>(8 * bytesPerPixel(shape.pixel));
  header.vox_offset = static_cast<float>(bytes.size());
  setCalibration(header, calibration);
  std::ranges::copy("n+1", std::begin(header.magic));
  std::memcpy(bytes.data(), &header, sizeof header);
  return bytes;
}

}  // namespace clferry
