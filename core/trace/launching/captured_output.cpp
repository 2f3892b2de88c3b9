#include "core/trace/launching/captured_output.hpp"

#include <QDir>
#include <algorithm>

#include <fcntl.h>

#include "core/storage/save_file.hpp"

namespace clferry::trace {

CapturedOutput::CapturedOutput() {
  if (!reader_.open()) throw writeError(QDir::tempPath(), reader_);
  writer_.setFileName(reader_.fileName());
  if (!writer_.open(QIODevice::Append)) throw writeError(QDir::tempPath(), writer_);
}

QString CapturedOutput::take() {
  constexpr qint64 most = 1 << 18;
  const qint64 size = reader_.size();
  // `echo >/dev/stderr` empties the file.
  reader_.seek(std::max(size < reader_.pos() ? 0 : reader_.pos(), size - most));
  const QByteArray bytes = reader_.read(most);
  // What has been read needs no room on the disk.
  if (reader_.pos() > most) {
    fallocate(descriptor(), FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, 0, reader_.pos() - most);
  }
  return decoder_(bytes);
}

}  // namespace clferry::trace
