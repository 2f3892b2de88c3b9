#include "core/kernel/reading/kernel_file.hpp"

#include <QFileInfo>

#include "core/base/limits.hpp"
#include "core/description/includes.hpp"
#include "core/files/save_file.hpp"
#include "core/files/text_file.hpp"
#include "core/kernel/reading/description_toml.hpp"

namespace clferry::user {

QString textOf(const QString& path, const Edits& edits) {
  if (edits.contains(path)) return edits.at(path);
  QByteArray bytes = readTextFile(path, limits::kernelFileBytes);
  if (bytes.contains('\0'))
    throw readError(path, "it is not text; name OpenCL C source, or a description, saved as UTF-8");
  return QString::fromStdString(withPlainSpaces(bytes.replace("\r\n", "\n").replace('\r', '\n')));
}

std::string sourceOf(const QString& path, const Edits& edits, const std::string& options) {
  const auto read = [&](const std::filesystem::path& file) {
    const QString header = QString::fromStdString(file);
    return QFileInfo(header).size() == 0 ? "" : textOf(header, edits).toStdString();
  };
  return Includer(includeFolders(options), read)
      .whole(textOf(path, edits).toStdString(), path.toStdString());
}

KernelFile openKernelFile(const QString& path, const Edits& edits) {
  KernelFile file{path, path};
  if (path.endsWith(".toml", Qt::CaseInsensitive))
    file = parseDescription(textOf(path, edits).toStdString(), path);
  file.description.source = sourceOf(file.sourcePath, edits, file.description.options);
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
