#include "core/kernel/reading/kernel_file.hpp"

#include <QDir>
#include <QRegularExpression>

#include <fmt/format.h>

#include "core/base/limits.hpp"
#include "core/description/signature.hpp"
#include "core/files/save_file.hpp"
#include "core/files/text_file.hpp"
#include "core/kernel/reading/description_toml.hpp"

namespace clferry::user {
namespace {

std::string lineMark(qsizetype line, const QString& path) {
  return fmt::format("#line {} \"{}\"\n", line,
                     nameInLog(QFileInfo(path).fileName().toStdString()));
}

// A driver's cache does not notice that an included file has changed, and neither a run file nor
// generated code could find it. So its text takes the place of the #include.
// `closed` has the files that are being read, and those that have said #pragma once.
// NOLINTNEXTLINE(misc-no-recursion)
void appendSource(std::string& source, const QString& path, const Edits& edits,
                  QStringList& closed) {
  static const QRegularExpression once(R"(^[ \t]*#[ \t]*pragma[ \t]+once\b)",
                                       QRegularExpression::MultilineOption);
  static const QRegularExpression include(R"re(^\s*#\s*include\s*"([^"]+)")re");
  closed << QFileInfo(path).canonicalFilePath();
  QString text = textOf(path, edits);
  const bool onlyOnce = text.contains(once);
  source += lineMark(1, path);
  const QStringList lines = text.remove(once).split('\n');
  for (qsizetype i = 0; i < lines.size(); ++i) {
    const auto match = include.match(lines[i]);
    const QFileInfo included(QFileInfo(path).dir(), match.captured(1));
    if (!match.hasMatch() || !included.isFile()) {
      source += lines[i].toStdString() + '\n';
      continue;
    }
    if (!closed.contains(included.canonicalFilePath()))
      appendSource(source, included.filePath(), edits, closed);
    source += lineMark(i + 2, path);
    if (source.size() > limits::kernelFileBytes) {
      throw readError(path, fmt::format("with what it includes, it is over the limit of {}",
                                        formatBytes(limits::kernelFileBytes)));
    }
  }
  if (!onlyOnce) closed.removeOne(QFileInfo(path).canonicalFilePath());
}

}  // namespace

QString textOf(const QString& path, const Edits& edits) {
  if (edits.contains(path)) return edits.at(path);
  QByteArray bytes = readTextFile(path, limits::kernelFileBytes);
  if (bytes.contains('\0'))
    throw readError(path, "it is not text; name OpenCL C source, or a description, saved as UTF-8");
  return QString::fromStdString(withPlainSpaces(bytes.replace("\r\n", "\n").replace('\r', '\n')));
}

std::string sourceOf(const QString& path, const Edits& edits) {
  std::string source;
  QStringList closed;
  appendSource(source, path, edits, closed);
  return source;
}

KernelFile openKernelFile(const QString& path, const Edits& edits) {
  KernelFile file{path, path};
  if (path.endsWith(".toml", Qt::CaseInsensitive))
    file = parseDescription(textOf(path, edits).toStdString(), path);
  file.description.source = sourceOf(file.sourcePath, edits);
  return file;
}

QStringList starterKernels() {
  QStringList paths;
  for (const char* name : {"blur.cl", "edges.cl", "transpose.toml", "convolve.toml",
                           "separable.toml", "histogram.toml"})
    paths << QString(":/starters/") + name;
  return paths;
}

}  // namespace clferry::user
