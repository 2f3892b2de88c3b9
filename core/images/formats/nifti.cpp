// NIfTI 1 and 2, and Analyze, by the format's own library.

#include <cmath>
#include <memory>

#include <fmt/format.h>
#include <nifti2_io.h>

#include "core/images/formats/formats.hpp"

namespace clferry::formats {
namespace {

PixelLayout niftiLayout(const nifti_image& image) {
  using enum NumberKind;
  const auto bytes = static_cast<std::size_t>(image.nbyper);
  switch (image.datatype) {
    case DT_UINT8:
    case DT_UINT16:
    case DT_UINT32:
    case DT_UINT64: return {unsignedInteger, bytes};
    case DT_INT8:
    case DT_INT16:
    case DT_INT32:
    case DT_INT64: return {signedInteger, bytes};
    case DT_FLOAT32:
    case DT_FLOAT64: return {floating, bytes};
    case DT_RGB24:
    case DT_RGBA32: return {unsignedInteger, 1, bytes};
    default:
      throw InputError(
          fmt::format("clferry has no pixel type for its {} values; save them as 32-bit floats",
                      nifti_datatype_string(image.datatype)));
  }
}

Placement placementOf(int code, const nifti_dmat44& matrix) {
  if (code <= 0) return {};
  Placement placement{
      static_cast<WorldKind>(std::min(code, static_cast<int>(WorldKind::otherTemplate)))};
  for (std::size_t i = 0; i < 3; ++i) {
    const auto row = std::span(std::span(matrix.m)[i]);
    for (std::size_t axis = 0; axis < 3; ++axis) placement.steps.at(axis).at(i) = row[axis];
    placement.origin.at(i) = row[3];
  }
  return placement;
}

/// SPM keeps an Analyze file's rescale where NIfTI later put it, and the library leaves that out.
std::pair<double, double> rescaleOf(const nifti_image& image) {
  if (image.nifti_type != NIFTI_FTYPE_ANALYZE) return {image.scl_slope, image.scl_inter};
  int turned = 0;
  const std::unique_ptr<nifti_1_header, void (*)(void*)> header(
      nifti_read_n1_hdr(image.fname, &turned, 0), std::free);
  if (!header) throw cutShort("NIfTI");
  return {header->scl_slope, header->scl_inter};
}

Calibration niftiCalibration(const nifti_image& image) {
  Calibration calibration{.spacing = {image.dx, image.dy, image.dz},
                          .placement = placementOf(image.sform_code, image.sto_xyz)};
  if (image.xyz_units >= NIFTI_UNITS_METER && image.xyz_units <= NIFTI_UNITS_MICRON)
    calibration.unit = static_cast<LengthUnit>(image.xyz_units);
  if (const auto [slope, intercept] = rescaleOf(image); std::isnormal(slope)) {
    calibration.slope = slope;
    calibration.intercept = intercept;
  }
  calibration.dropUnsound();
  const auto [x, y, z] = calibration.spacing;
  calibration.nifti =
      NiftiFacts{placementOf(image.qform_code,
                             nifti_quatern_to_dmat44(
                                 image.quatern_b, image.quatern_c, image.quatern_d, image.qoffset_x,
                                 image.qoffset_y, image.qoffset_z, x, y, z, image.qfac)),
                 image.time_units, image.dt};
  // With a fifth dimension, the intent speaks of values that are left out.
  if (image.ndim < 5) {
    calibration.nifti->intent = image.intent_code;
    calibration.nifti->intentParameters = {image.intent_p1, image.intent_p2, image.intent_p3};
  }
  return calibration;
}

}  // namespace

// The library's own reading of the data would turn every NaN into 0.
void readNifti(const Reading& reading) {
  const std::unique_ptr<nifti_image, void (*)(nifti_image*)> image(
      nifti_image_read(reading.path.c_str(), 0), nifti_image_free);
  if (!image)
    throw InputError(
        "it has no NIfTI header that can be read; keep a .hdr beside its .img, or save it again");
  // The intents from 3000 to 3099 are CIFTI's.
  if (image->intent_code / 100 == 30 || nifti_looks_like_cifti(image.get()) != 0) {
    throw InputError(
        "it is a CIFTI matrix, whose values lie on surfaces and in lists of voxels; save a part of "
        "it as a NIfTI volume, or the matrix as .npy");
  }
  const auto sides = std::span(image->dim).subspan(1, static_cast<std::size_t>(image->ndim));
  StoredImage stored =
      storedArray({sides.begin(), sides.end()}, niftiLayout(*image), reading.slices);
  stored.calibration = niftiCalibration(*image);
  stored.calibration.startAtSlice(reading.slices.first);

  const std::unique_ptr<char, void (*)(void*)> data(
      nifti_findimgname(image->iname, image->nifti_type), std::free);
  if (!data) checkDataFile(reading.path, std::filesystem::path(image->iname).filename());
  const std::shared_ptr<znzptr> file(znzopen(data.get(), "rb", nifti_is_gzfile(data.get())),
                                     [](znzFile open) { znzclose(open); });
  reading.announce(stored);
  const auto start =
      image->iname_offset + static_cast<std::int64_t>(reading.slices.first * stored.sliceBytes());
  if (!file || znzseek(file.get(), start, SEEK_SET) < 0) throw cutShort("NIfTI");
  std::vector<std::byte> slice(stored.sliceBytes());
  for (std::uint32_t z = 0; z < stored.size.depth; ++z) {
    if (znzread(slice.data(), 1, slice.size(), file.get()) != slice.size()) throw cutShort("NIfTI");
    if (image->swapsize > 1 && image->byteorder != nifti_short_order())
      nifti_swap_Nbytes(std::ssize(slice) / image->swapsize, image->swapsize, slice.data());
    reading.send(slice);
  }
}

}  // namespace clferry::formats
