#include "core/storage/text_file.hpp"

#include <QFile>
#include <QStringDecoder>
#include <utility>

#include "core/storage/save_file.hpp"

namespace clferry {

QByteArray readTextFile(const QString& path, Bytes most) {
  QFile file(path);
  openToRead(file);
  const QByteArray bytes = file.read(static_cast<qint64>(most) + 1);
  if (std::cmp_greater(bytes.size(), most))
    throw readError(path,
                    "it is over the limit of " + formatBytes(most) + "; is it the right file?");
  const auto encoding = QStringConverter::encodingForData(bytes);
  return encoding ? QString(QStringDecoder(*encoding)(bytes)).toUtf8() : bytes;
}

std::string withPlainSpaces(QByteArray text) { return text.replace("\u00a0", " ").toStdString(); }

}  // namespace clferry
