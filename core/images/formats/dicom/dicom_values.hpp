#pragma once

#include <functional>

#include "core/images/formats/dicom/dicom_slices.hpp"

namespace gdcm {
class Pixmap;
}  // namespace gdcm

namespace clferry::formats {

PixelLayout storedLayout(const gdcm::Pixmap& image);

/// Turns stored values into real ones, where no single rescale could stand for that.
struct Recoding {
  PixelLayout layout;  ///< Of the result.
  std::string notice;
  std::function<void(std::span<const std::byte> stored, const DicomSlice&, std::span<std::byte>)>
      apply;
};

enum class Rescales : std::uint8_t { shared, ofEachSlice };

/// Nothing if the stored values can stay. The result refers to `image` and `tags`.
std::optional<Recoding> recodingOf(const gdcm::Pixmap& image, const gdcm::DataSet& tags,
                                   Rescales rescales);

}  // namespace clferry::formats
