#include "core/storage/privacy.hpp"

#include <QDirIterator>

#include "core/storage/file_kind.hpp"

namespace clferry {

bool isMedical(const QString& path) {
  const auto medical = [](FileKind kind) {
    return kind == FileKind::dicom || kind == FileKind::nifti || kind == FileKind::headedVolume;
  };
  if (!QFileInfo(path).isDir()) return medical(kindByEnding(path)) || medical(kindOf(path));
  // A program may be given a folder of a million frames, which must not all be opened.
  constexpr int mostLookedAt = 200;
  QDirIterator inside(path, QDir::Files);
  for (int count = 0; count < mostLookedAt && inside.hasNext(); ++count) {
    if (kindOf(inside.next()) == FileKind::dicom) return true;
  }
  return false;
}

// A folder that is read as an image is a DICOM series.
bool hides(Privacy privacy, const QString& path) {
  if (privacy != Privacy::medicalFiles) return privacy == Privacy::allFiles;
  return !path.isEmpty() && (QFileInfo(path).isDir() || isMedical(path));
}

std::vector<std::string> withoutMedicalNames(std::vector<std::string> command,
                                             const QString& folder) {
  for (std::string& word : command) {
    const std::size_t value = word.starts_with('-') ? word.find('=') + 1 : 0;
    const QString name = QString::fromStdString(word.substr(value));
    if (!name.isEmpty() && name != "." && isMedical(QDir(folder).filePath(name)))
      word.replace(value, std::string::npos, "private image");
  }
  return command;
}

}  // namespace clferry
