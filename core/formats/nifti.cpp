// NIfTI 1 and 2, and Analyze, by the format's own library.

#include <memory>

#include <fmt/format.h>
#include <nifti2_io.h>

#include "core/formats/formats.hpp"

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

Calibration calibrationOf(const nifti_image& image) {
  const double millimetres = image.xyz_units == NIFTI_UNITS_METER
                                 ? 1000
                                 : (image.xyz_units == NIFTI_UNITS_MICRON ? 0.001 : 1);
  const bool scaled = image.scl_slope != 0;
  return {{std::abs(image.dx) * millimetres, std::abs(image.dy) * millimetres,
           image.dz == 0 ? 1 : std::abs(image.dz) * millimetres},
          image.xyz_units != NIFTI_UNITS_UNKNOWN,
          scaled ? image.scl_slope : 1,
          scaled ? image.scl_inter : 0};
}

}  // namespace

// The library's own reading of the data would turn every NaN into 0.
void readNifti(const Reading& reading) {
  const std::unique_ptr<nifti_image, void (*)(nifti_image*)> image(
      nifti_image_read(reading.path.c_str(), 0), nifti_image_free);
  if (!image)
    throw InputError(
        "it has no NIfTI header that can be read; keep a .hdr beside its .img, or save it again");
  const auto sides = std::span(image->dim).subspan(1, static_cast<std::size_t>(image->ndim));
  StoredImage stored =
      storedArray({sides.begin(), sides.end()}, niftiLayout(*image), reading.slices);
  stored.calibration = calibrationOf(*image);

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
