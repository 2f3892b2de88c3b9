#include "core/images/image_structure.hpp"

#include <QIODevice>
#include <QtEndian>
#include <cmath>

#include "core/base/errors.hpp"

namespace clferry {
namespace {

/// A BMP states its length, though some programs write 0. Without compression, its size tells too.
Structure bmpStructure(QIODevice& file) {
  const QByteArray header = file.peek(34).leftJustified(34, '\0');
  const auto word = [&](qsizetype at) {
    return qFromLittleEndian<qint32>(header.constData() + at);
  };
  double length = static_cast<quint32>(word(2));
  if (const int scheme = word(30); word(14) >= 40 && (scheme == 0 || scheme == 3)) {
    const double rowBits = 1.0 * word(18) * (word(28) & 0xffff);
    length = word(10) + std::ceil(rowBits / 32) * 4 * std::abs(1.0 * word(22));
  }
  return {static_cast<double>(file.size()) >= length};
}

/// A JPEG's scans end with a marker. Segments before them may hold a thumbnail, and anything may
/// follow.
Structure jpegStructure(QIODevice& file) {
  const QByteArray bytes = file.peek(file.size());
  const auto byteAt = [&](qsizetype at) { return static_cast<unsigned char>(bytes[at]); };
  constexpr unsigned char startOfScan = 0xda;
  Structure structure;
  const auto pairAt = [&](qsizetype at) {
    return qsizetype{qFromBigEndian<quint16>(bytes.constData() + at)};
  };
  qsizetype pixels = 0;
  qsizetype at = 2;
  while (at + 10 <= bytes.size() && byteAt(at + 1) != startOfScan) {
    const unsigned char marker = byteAt(at + 1);
    if (marker >= 0xc0 && marker <= 0xc3) {  // The start of the frame.
      structure.bits = byteAt(at + 4);
      structure.inks = byteAt(at + 9) == 4;
      pixels = pairAt(at + 5) * pairAt(at + 7);
    }
    at += marker == 0xff ? 1 : 2 + pairAt(at + 2);
  }
  // Each block of 64 pixels takes at least a bit.
  structure.whole = bytes.indexOf("\xff\xd9", at) >= at + pixels / 64 / 8;
  return structure;
}

}  // namespace

void checkSeekable(const QIODevice& file) {
  if (file.isSequential())
    throw InputError("only a PNG can come through a pipe; save it as a file");
}

Structure structureOf(QIODevice& file, const QByteArray& format) {
  if (format == "png") return {};
  checkSeekable(file);
  const qint64 position = file.pos();
  file.seek(0);
  const Structure structure = format == "bmp" ? bmpStructure(file) : jpegStructure(file);
  file.seek(position);
  return structure;
}

}  // namespace clferry
