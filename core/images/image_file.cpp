#include "core/images/image_file.hpp"

#include <QFile>
#include <QFileInfo>

#include <fmt/format.h>

#include "core/files/save_file.hpp"
#include "core/images/image_structure.hpp"
#include "core/images/qt_image.hpp"
#include "core/images/tiff_image.hpp"
#include "core/system/host.hpp"

namespace clferry {

void checkRoomFor(Shape shape, std::uint64_t frames) {
  checkLimits(shape);
  static const Bytes memory = thisMachine().memory;
  if (shape.bytes() <= memory / frames) return;
  throw InputError(fmt::format(
      "a {} frame takes {}, but {} of them must fit in the host's {}; the largest square that fits "
      "is {}",
      describe(shape), formatBytes(shape.bytes()), frames, formatBytes(memory),
      largestSquare(memory / frames, shape.pixel)));
}

LoadedImage readImage(const QString& path) {
  QFile file(path);
  openToRead(file);
  // DICOM leaves its first 128 bytes free, and some files use them to pass for another format.
  const bool dicom = file.peek(132).mid(128) == "DICM";
  try {
    // Qt cannot read every TIFF exactly, so those go to libtiff. They open with their byte order
    // and their version, which is '*' or, for BigTIFF, '+'.
    const QByteArray start = file.peek(4).replace('+', '*');
    const bool tiff = start == QByteArray("II*\0", 4) || start == QByteArray("MM\0*", 4);
    if (tiff) checkSeekable(file);
    LoadedImage loaded = tiff ? readTiff(file) : readWithQt(file);
    if (dicom) loaded.notices.emplace_back("it is also a DICOM file, whose own tags are not read");
    return loaded;
  } catch (const InputError& error) {
    throw readError(path, dicom ? "it is a DICOM file, which clferry does not read; save it as TIFF"
                                : error.what());
  }
}

ImageFormat formatToWrite(const QString& path) {
  const QString ending = QFileInfo(path).suffix().toLower();
  if (ending == "png") return ImageFormat::png;
  if (ending == "tif" || ending == "tiff") return ImageFormat::tiff;
  if (ending == "raw") return ImageFormat::raw;
  throw writeError(path,
                   "clferry writes only formats that keep every value; end the name with .png, "
                   ".tif or .raw");
}

void checkCanHold(const QString& path, const Frame& frame) {
  if (formatToWrite(path) != ImageFormat::png || pngCanHold(frame)) return;
  throw writeError(path, fmt::format("PNG cannot hold these {} values; end the name with .tif",
                                     name(frame.shape().pixel)));
}

void writeImage(const QString& path, const Frame& frame, std::optional<FileSamples> samples) {
  checkCanHold(path, frame);
  saveFile(path, [&](QFileDevice& file) {
    bool written = false;
    switch (formatToWrite(path)) {
      case ImageFormat::png: written = writePng(file, frame); break;
      case ImageFormat::tiff: written = writeTiff(file, frame, samples); break;
      case ImageFormat::raw: {
        const QByteArrayView bytes(frame.bytes().data(), std::ssize(frame.bytes()));
        written = file.write(bytes.data(), bytes.size()) == bytes.size();
      }
    }
    if (!written) throw writeError(path, file);
  });
}

}  // namespace clferry
