#include "core/images/nifti_writer.hpp"

#include <cstring>
#include <map>

#include <fmt/format.h>
#include <nifti1.h>

namespace clferry {
namespace {

std::optional<short> niftiTypeOf(PixelType pixel) {
  using enum PixelType;
  static const std::map<PixelType, short> types{
      {u8, DT_UINT8},  {u16, DT_UINT16},  {u32, DT_UINT32},  {i8, DT_INT8},    {i16, DT_INT16},
      {i32, DT_INT32}, {f32, DT_FLOAT32}, {f64, DT_FLOAT64}, {rgb8, DT_RGB24}, {rgba8, DT_RGBA32}};
  return types.contains(pixel) ? std::optional(types.at(pixel)) : std::nullopt;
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
  std::ranges::transform(calibration.spacing, &header.pixdim[1],
                         [](double step) { return static_cast<float>(step); });
  header.xyzt_units = calibration.inMillimetres ? NIFTI_UNITS_MM : NIFTI_UNITS_UNKNOWN;
  header.datatype = niftiTypeOf(shape.pixel).value();
  header.bitpix = static_cast<short>(8 * bytesPerPixel(shape.pixel));
  header.vox_offset = static_cast<float>(bytes.size());
  header.scl_slope = static_cast<float>(calibration.slope);
  header.scl_inter = static_cast<float>(calibration.intercept);
  std::ranges::copy("n+1", std::begin(header.magic));
  std::memcpy(bytes.data(), &header, sizeof header);
  return bytes;
}

}  // namespace clferry
