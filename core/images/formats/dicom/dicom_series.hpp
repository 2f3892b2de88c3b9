#pragma once

#include "core/images/formats/dicom/dicom_slices.hpp"

// Which of a series' slices make one volume, their order, and where that volume lies.
namespace clferry::formats {

struct DicomSeries {
  std::vector<DicomSlice> slices;
  std::vector<DicomSlice> strangers{};  ///< They belong to no volume with the others.
  std::vector<std::string> notices{};
};

/// Throws InputError if the files disagree so much that none can be preferred.
DicomSeries seriesOf(std::vector<DicomSlice> slices);

/// Of a run of a series' slices, with the rescale of the first.
Calibration calibrationOf(std::span<const DicomSlice> slices);

}  // namespace clferry::formats
