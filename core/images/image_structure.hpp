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

/// Throws InputError for a pipe, in which a reader cannot go back.
void checkSeekable(const QIODevice& file);

/// `format` is as QImageReader names it. Leaves the file where it was. Throws InputError.
Structure structureOf(QIODevice& file, const QByteArray& format);

}  // namespace clferry
