#include "core/storage/privacy.hpp"

#include <QDirIterator>
#include <QRegularExpression>

#include "core/storage/file_kind.hpp"

namespace clferry {
namespace {

/// Replaces each match of the pattern that names a medical file. Other bytes stay as they are.
void hideMatches(std::string& text, const QRegularExpression& pattern, const QDir& folder) {
  std::string kept;
  std::size_t done = 0;
  for (const auto& match :
       pattern.globalMatch(QString::fromLatin1(text.data(), std::ssize(text)))) {
    const QString name = QString::fromUtf8(match.captured().toLatin1());
    const bool escaped =
        name.contains('\\') && isMedical(folder.filePath(QString(name).remove('\\')));
    if (name == "." || !(escaped || isMedical(folder.filePath(name)))) continue;
    kept +=
        text.substr(done, static_cast<std::size_t>(match.capturedStart()) - done) + "private image";
    done = static_cast<std::size_t>(match.capturedEnd());
  }
  text = kept + text.substr(done);
}

}  // namespace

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
  // A word may be a script, as after `sh -c`, with names in quotes or between its signs.
  static const std::array patterns{QRegularExpression(R"((?s)^(?:-[^=]*+=)?\K.+)"),
                                   QRegularExpression(R"((?<=')[^']+(?=')|(?<=")[^"]+(?="))"),
                                   QRegularExpression(R"((?:\\.|[^\s'"<>|&;()=,\\])++)")};
  for (std::string& word : command) {
    for (const QRegularExpression& pattern : patterns) hideMatches(word, pattern, folder);
  }
  return command;
}

}  // namespace clferry
