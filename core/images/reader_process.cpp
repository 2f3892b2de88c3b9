#include "core/images/reader_process.hpp"

#include <QCoreApplication>
#include <QDeadlineTimer>
#include <QDir>
#include <QProcess>
#include <QScopeGuard>

#include <fmt/format.h>

#include "core/base/errors.hpp"
#include "core/base/frames/stored_image_json.hpp"
#include "core/storage/guard.hpp"

namespace clferry {
namespace {

/// Why the reader ended before it had sent everything.
InputError refusalOf(QProcess& reader, const QString& format) {
  if (reader.error() == QProcess::FailedToStart)
    return InputError{
        fmt::format("'{}' does not start; install clferry again", reader.program().toStdString())};
  QByteArrayList said = reader.readAllStandardError().split('\0');
  std::string why = said.takeLast().toStdString();
  if (reader.exitStatus() != QProcess::NormalExit || reader.exitCode() != 2) {
    why = fmt::format(
        "its {} data is damaged, or of a kind that cannot be decoded; save or copy it again",
        format.toStdString());
  }
  if (said.isEmpty() || said.last().isEmpty()) return InputError{why};
  return InputError{
      fmt::format("of its file '{}': {}", QFileInfo(said.last()).fileName().toStdString(), why)};
}

}  // namespace

LoadedImage readInOwnProcess(const QString& format, const QString& path,
                             const ReadOptions& options) {
  QProcess reader;
  reader.start(
      QDir::cleanPath(QCoreApplication::applicationDirPath() + "/" CLFERRY_READER_FROM_BIN),
      {format, QString::fromStdString(describe(options.slices.value_or(Slices()))),
       QDir(".").filePath(path)});
  const auto ending = qScopeGuard([&reader] {
    reader.kill();
    reader.waitForFinished();
  });
  const auto awaitMore = [&](double done) {
    options.progress(done);
    if (reader.state() == QProcess::NotRunning) throw refusalOf(reader, format);
    reader.waitForReadyRead(50);
  };
  while (!reader.canReadLine()) awaitMore(0);
  const auto stored = nlohmann::json::parse(reader.readLine().toStdString()).get<StoredImage>();
  LoadedImage loaded = holdPixels(stored, [&](std::span<std::byte> all) {
    for (auto rest = all; !rest.empty();) {
      if (reader.bytesAvailable() == 0)
        awaitMore(1 - static_cast<double>(rest.size()) / static_cast<double>(all.size()));
      // NOLINTNEXTLINE(*-reinterpret-cast): Qt's bytes are chars.
      const qint64 got = reader.read(reinterpret_cast<char*>(rest.data()), std::ssize(rest));
      rest = rest.subspan(static_cast<std::size_t>(std::max<qint64>(got, 0)));
    }
  });
  reader.waitForFinished(-1);
  if (reader.exitStatus() != QProcess::NormalExit || reader.exitCode() != 0)
    throw refusalOf(reader, format);
  for (const QByteArray& file : reader.readAllStandardError().split('\0')) {
    // Every file of a series' folder is opened, if only to see whether it is a slice.
    if (format != "DICOM" || kindOf(file) == FileKind::dicom) noteInput(file.toStdString());
  }
  return loaded;
}

}  // namespace clferry
