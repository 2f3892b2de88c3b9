#include "core/images/formats/dicom/dicom_values.hpp"

#include <algorithm>
#include <cstring>

#include <fmt/format.h>
#include <gdcmDataSet.h>
#include <gdcmImageChangePhotometricInterpretation.h>
#include <gdcmPixmap.h>

#include "core/base/numbers.hpp"
#include "core/images/formats/formats.hpp"

namespace clferry::formats {
namespace {

using Stored = std::span<const std::byte>;
using Real = std::span<std::byte>;

Recoding byOwnRescale(PixelType stored) {
  const PixelType real = bytesPerPixel(stored) > 2 ? PixelType::f64 : PixelType::f32;
  return {layoutOf(real),
          fmt::format("each slice has a rescale of its own, so its real values are held as {}",
                      name(real)),
          [=](Stored from, const DicomSlice& slice, Real to) {
            for (std::size_t i = 0; i < from.size() / bytesPerPixel(stored); ++i)
              writeChannel(real, to, i,
                           slice.slope * readChannel(stored, from, i) + slice.intercept);
          }};
}

/// A modality's table states how many entries it has, and the stored value of the first. Values
/// beyond either end get that end's entry.
Recoding byTable(PixelType stored, const gdcm::DataSet& table) {
  const gdcm::Tag descriptor(0x0028, 0x3002);
  const Stored data = bytesAt(table, {0x0028, 0x3006});
  const std::size_t count = wordAt(table, descriptor) == 0 ? 65'536 : wordAt(table, descriptor);
  if (data.size() < count) throw cutShort("DICOM");
  const PixelType entry = data.size() < 2 * count ? PixelType::u8 : PixelType::u16;
  const std::uint16_t word = wordAt(table, descriptor, 1);
  const double first = isSigned(stored) ? static_cast<std::int16_t>(word) : word;
  return {layoutOf(PixelType::u16), "its table of real values is applied, and they are held as u16",
          [=, entries = std::vector(data.begin(), data.end())](Stored from, const DicomSlice&,
                                                               Real to) {
            for (std::size_t i = 0; i < from.size() / bytesPerPixel(stored); ++i) {
              const double at = std::clamp(readChannel(stored, from, i) - first, 0.0,
                                           static_cast<double>(count - 1));
              writeChannel(PixelType::u16, to, i,
                           readChannel(entry, entries, static_cast<std::size_t>(at)));
            }
          }};
}

Recoding byPalette(const gdcm::Pixmap& image) {
  return {{NumberKind::unsignedInteger, storedLayout(image).channelBytes, 3},
          {},
          [&image](Stored from, const DicomSlice&, Real to) {
            // NOLINTBEGIN(*-reinterpret-cast): GDCM's bytes are chars.
            if (!image.GetLUT().Decode(reinterpret_cast<char*>(to.data()), to.size(),
                                       reinterpret_cast<const char*>(from.data()), from.size()))
              throw cutShort("DICOM");
            // NOLINTEND(*-reinterpret-cast)
          }};
}

template <class T>
void rgbOfYCbCr(Stored from, const DicomSlice&, Real to) {
  std::array<T, 3> stored{};
  std::array<T, 3> rgb{};
  for (std::size_t at = 0; at < from.size(); at += sizeof rgb) {
    std::memcpy(stored.data(), &from[at], sizeof stored);
    gdcm::ImageChangePhotometricInterpretation::YBR2RGB(rgb.data(), stored.data(), 8 * sizeof(T));
    std::memcpy(&to[at], rgb.data(), sizeof rgb);
  }
}

}  // namespace

PixelLayout storedLayout(const gdcm::Pixmap& image) {
  const gdcm::PixelFormat& format = image.GetPixelFormat();
  const auto type = format.GetScalarType();
  const bool floating = type == gdcm::PixelFormat::FLOAT32 || type == gdcm::PixelFormat::FLOAT64;
  const NumberKind integer = format.GetPixelRepresentation() == 1 ? NumberKind::signedInteger
                                                                  : NumberKind::unsignedInteger;
  return {floating ? NumberKind::floating : integer, divideUp(format.GetBitsAllocated(), 8),
          format.GetSamplesPerPixel()};
}

std::optional<Recoding> recodingOf(const gdcm::Pixmap& image, const gdcm::DataSet& tags,
                                   Rescales rescales) {
  using Meaning = gdcm::PhotometricInterpretation;
  const Meaning meaning = image.GetPhotometricInterpretation();
  const PixelLayout layout = storedLayout(image);
  if (layout.channels == 3 && (meaning == Meaning::YBR_FULL || meaning == Meaning::YBR_FULL_422)) {
    return Recoding{
        layout,
        {},
        layout.channelBytes == 1 ? rgbOfYCbCr<std::uint8_t> : rgbOfYCbCr<std::uint16_t>};
  }
  const std::optional stored = pixelWith(layout);
  if (!stored || layout.channels > 1) return std::nullopt;
  if (meaning == Meaning::PALETTE_COLOR) return byPalette(image);
  if (const gdcm::DataSet table = entryAt(tags, {0x0028, 0x3000}); !table.IsEmpty())
    return byTable(*stored, table);
  if (rescales == Rescales::ofEachSlice) return byOwnRescale(*stored);
  return std::nullopt;
}

}  // namespace clferry::formats
