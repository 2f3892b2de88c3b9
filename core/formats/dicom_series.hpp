#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/base/frames/calibration.hpp"

// Which slices a DICOM file or folder has, and their order. Only tags about geometry and scale are
// used.
namespace clferry::formats {

struct DicomSlice {
  std::filesystem::path file;
  std::size_t frame = 0;
  std::optional<double> place{};  ///< Along the slices' normal, in millimetres.
  double number = 0;              ///< Its file's instance number.
  Calibration calibration{};
};

struct DicomSeries {
  std::vector<DicomSlice> slices;
  std::vector<std::string> notices{};
};

/// Of a file, or of the files in a folder. Throws InputError.
DicomSeries dicomSeriesAt(const std::filesystem::path& path);

}  // namespace clferry::formats
