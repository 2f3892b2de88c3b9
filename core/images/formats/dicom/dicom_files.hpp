#pragma once

#include "core/images/formats/dicom/dicom_slices.hpp"
#include "core/images/formats/formats.hpp"

namespace gdcm {
class File;
}  // namespace gdcm

namespace clferry::formats {

/// Those of a file, or of the files in a folder, by their headers alone. Throws InputError unless
/// they are of one series, and each is small enough to hold.
std::vector<DicomSlice> dicomSlicesAt(const Reading& reading);

/// Throws InputError with the name of the file's compression, if GDCM does not know that.
void checkSyntaxIsKnown(const gdcm::File& file);

}  // namespace clferry::formats
