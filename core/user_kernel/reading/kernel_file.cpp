#include "core/user_kernel/reading/kernel_file.hpp"

#include <QFileInfo>

#include "core/base/limits.hpp"
#include "core/storage/save_file.hpp"
#include "core/storage/text_file.hpp"
#include "core/user_kernel/description/includes.hpp"
#include "core/user_kernel/description/rewriting.hpp"
#include "core/user_kernel/reading/description_toml.hpp"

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
  liftDefines(file);
  return file;
}

void liftDefines(KernelFile& file) {
  std::string& options = file.description.options;
  for (const Define& option : definesIn(options)) {
    const auto listed = std::ranges::find(file.defines, option.name, &DefineList::name);
    if (listed == file.defines.end()) continue;
    std::erase(listed->values, option.value);
    listed->values.insert(listed->values.begin(), option.value);
    options = withoutDefine(options, option.name);
  }
}

QStringList starterKernels() {
  QStringList paths;
  for (const char* name : {"blur.cl", "edges.cl", "transpose.toml", "convolve.toml",
                           "separable.toml", "histogram.toml"})
    paths << QString(":/starters/") + name;
  return paths;
}

}  // namespace clferry::user
