#pragma once

class QByteArray;
class QIODevice;

namespace clferry {

/// What Qt does not tell about a JPEG or BMP. It shows what it has of one that was cut short, and
/// converts CMYK, without a word.
struct Structure {
  bool whole = true;
  unsigned bits = 8;  ///< Of a JPEG's samples.
  bool inks = false;  ///< A JPEG holds CMYK.
};

/// `format` is as QImageReader names it. Leaves the file at its start.
Structure structureOf(QIODevice& file, const QByteArray& format);

}  // namespace clferry
