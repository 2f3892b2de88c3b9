#pragma once

#include <QString>
#include <cstdint>
#include <string>
#include <vector>

namespace clferry {

/// Which of the user's images a run keeps neither the name nor a preview of.
enum class Privacy : std::uint8_t { medicalFiles, allFiles, noFiles };

/// DICOM, NIfTI, MetaImage or NRRD, or a folder with DICOM directly in it.
bool isMedical(const QString& path);

/// `path` is empty where no file is read.
bool hides(Privacy privacy, const QString& path);

/// A program's words, with "private image" for each that names a medical file.
std::vector<std::string> withoutMedicalNames(std::vector<std::string> command,
                                             const QString& folder);

}  // namespace clferry
