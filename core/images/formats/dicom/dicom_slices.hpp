#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/frames/calibration.hpp"

namespace gdcm {
class DataSet;
class Tag;
}  // namespace gdcm

// What a DICOM file's tags say of each of its frames. Only tags about geometry and scale are used.
namespace clferry::formats {

/// In millimetres, along axes that run to the patient's left, back and head.
struct DicomPlane {
  Triple origin;
  Triple along;  ///< The direction of a row.
  Triple down;   ///< That of a column.
  double order;  ///< The slices of a volume rise in this.

  [[nodiscard]] Triple normal() const { return cross(along, down); }
};

struct DicomSlice {
  std::filesystem::path file;
  std::size_t frame = 0;
  double number = 0;               ///< Its file's instance number.
  std::array<double, 2> volume{};  ///< Its time and its echo, as the file numbers them.
  bool localizer = false;          ///< An overview, on which the scan was planned.
  std::optional<DicomPlane> plane{};
  Triple spacing{1, 1, 1};
  LengthUnit unit = LengthUnit::unknown;
  double slope = 1;
  double intercept = 0;
};

/// As the file states it.
std::uint64_t frameCountOf(const gdcm::DataSet& tags);
/// At most one more than a volume can have.
std::vector<DicomSlice> slicesOf(const std::filesystem::path& file, const gdcm::DataSet& tags);

// Each is empty if the tag is missing.
std::span<const std::byte> bytesAt(const gdcm::DataSet& tags, const gdcm::Tag& tag);
std::string textAt(const gdcm::DataSet& tags, const gdcm::Tag& tag);
/// The tags of a sequence's first entry.
gdcm::DataSet entryAt(const gdcm::DataSet& tags, const gdcm::Tag& sequence);
/// One of a tag's 16-bit numbers, or 0.
std::uint16_t wordAt(const gdcm::DataSet& tags, const gdcm::Tag& tag, std::size_t index = 0);

}  // namespace clferry::formats
