#include "core/images/image_file.hpp"

#include <QFile>
#include <QFileInfo>
#include <QRegularExpression>

#include <fmt/format.h>

#include "core/base/frames/conversion.hpp"
#include "core/images/image_structure.hpp"
#include "core/images/npy_image.hpp"
#include "core/images/qt_image.hpp"
#include "core/images/reader_process.hpp"
#include "core/images/tiff_image.hpp"
#include "core/storage/save_file.hpp"

namespace clferry {
namespace {

bool endsInOneOf(const QString& path, const QStringList& endings) {
  return std::ranges::any_of(endings, [&](const QString& ending) {
    return path.endsWith('.' + ending, Qt::CaseInsensitive);
  });
}

/// Empty for one that clferry-reader does not read.
QString readersFormat(QFile& file) {
  const QByteArray start = file.peek(132);
  // DICOM leaves its first 128 bytes free, and some files use them to pass for another format. Old
  // ones have no mark, and start with a tag.
  if (start.mid(128) == "DICM") return "DICOM";
  if (start.startsWith("NRRD")) return "NRRD";
  if (QString::fromLatin1(start).contains(QRegularExpression(R"(\AP[1-7]\s)"))) return "PGM";
  if (endsInOneOf(file.fileName(), {"nii", "nii.gz", "hdr", "hdr.gz", "img", "img.gz"}))
    return "NIfTI";
  if (endsInOneOf(file.fileName(), {"mha", "mhd"})) return "MetaImage";
  return endsInOneOf(file.fileName(), {"dcm"}) && start.left(2).contains('\0') ? "DICOM" : "";
}

LoadedImage readAsStored(QFile& file, const ReadOptions& options) {
  // Qt cannot read every TIFF exactly, so those go to libtiff. They open with their byte order
  // and their version, which is '*' or, for BigTIFF, '+'.
  const QByteArray start = file.peek(4).replace('+', '*');
  const bool tiff = start == QByteArray("II*\0", 4) || start == QByteArray("MM\0*", 4);
  const bool npy = file.peek(npyMark.size()).toStdString() == npyMark;
  const QString format = readersFormat(file);
  if (!tiff && !npy && format.isEmpty()) {
    static_cast<void>(options.slices.value_or(Slices()).countOf(1));
    return readWithQt(file);
  }
  checkSeekable(file);
  if (!format.isEmpty()) return readInOwnProcess(format, file.fileName(), options);
  return tiff ? readTiff(file, options) : readNpy(file, options);
}

LoadedImage inWantedType(LoadedImage loaded, std::optional<PixelType> wanted) {
  const PixelType own = loaded.frame.shape().pixel;
  if (wanted) checkRoomFor({loaded.frame.size(), *wanted});
  if (channelCount(own) > 1) loaded.calibration.dropRescale();  // No format rescales a colour.
  if (loaded.calibration.whiteIsZero)
    loaded.notices.emplace_back("it stores white as 0; its values are kept, so it looks inverted");
  if (!loaded.calibration.palette[0].empty())
    loaded.notices.emplace_back("its values are the stored ones, and not its palette's colours");
  if (own == PixelType::rgb8) loaded.samples = {.format = 1, .bits = 8, .count = 3};
  const bool hasAlpha = loaded.samples && loaded.samples->count != 3;
  if (!wanted && (own == PixelType::rgb8 || (own == PixelType::rgba8 && !hasAlpha))) {
    loaded.frame = converted(loaded.frame, PixelType::rgba8);
    loaded.notices.emplace_back(
        "its colours are timed as rgba8, with a fourth byte; --pixel rgb8 keeps them packed");
  } else if (wanted && wanted != own) {
    loaded.frame = converted(loaded.frame, *wanted);
    loaded.samples.reset();
  }
  return loaded;
}

}  // namespace

QStringList imageEndings() {
  return {"png", "jpg", "jpeg", "bmp",  "tif",  "tiff", "dcm", "nii", "nii.gz",
          "hdr", "mha", "mhd",  "nrrd", "nhdr", "npy",  "pgm", "ppm"};
}

bool hasImageEnding(const QString& path) { return endsInOneOf(path, imageEndings()); }

LoadedImage readImage(const QString& path, const ReadOptions& options) {
  QFile file(path);
  if (!QFileInfo(path).isDir()) openToRead(file);
  try {
    return inWantedType(
        file.isOpen() ? readAsStored(file, options) : readInOwnProcess("DICOM", path, options),
        options.pixel);
  } catch (const InputError& error) {
    throw readError(path, error.what());
  }
}

}  // namespace clferry
