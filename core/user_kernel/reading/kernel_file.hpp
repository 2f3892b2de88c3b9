#pragma once

#include <QString>
#include <QStringList>

#include "core/user_kernel/description/description.hpp"

namespace clferry::user {

/// Where a buffer's data comes from.
struct Origins {
  QString start{};
  Expressions values{};  ///< In place of a file to start from.
  QString expect{};
};

struct DefineList {
  std::string name;
  std::vector<std::string> values;
};

/// What the user has said of a kernel, in its files and in options. Until it is bound to the
/// source's signatures, it may lack launches, buffers, types and arguments.
struct KernelFile {
  QString path;
  QString sourcePath;
  Description description{};
  std::map<std::string, Origins> origins{};  ///< By buffer.
  std::vector<DefineList> defines{};
  std::vector<std::string> locals{};  ///< "16x16", "driver" or "auto".
  std::string baseline{};             ///< A local size that is tried before all others.
  std::optional<Size> size{};
  std::vector<std::string> rivals{};               ///< Keys of benchmarks that it is ranked with.
  std::map<std::string, std::string> arguments{};  ///< For any launch that has one of that name.
  QString expect{};                                ///< For the first result.
  std::map<std::string, ImageAccess> accesses{};   ///< By image, once it is bound.
};

/// Text that stands in for the file with that path, as an editor has it.
using Edits = std::map<QString, QString>;

QString textOf(const QString& path, const Edits& edits = {});

/// The source, with the files that it includes from beside it or from the options' folders.
std::string sourceOf(const QString& path, const Edits& edits = {}, const std::string& options = {});

/// Opens OpenCL C, or a description if the name ends in .toml. All three throw InputError.
KernelFile openKernelFile(const QString& path, const Edits& edits = {});

/// A define that is listed, and that the compiler's options set too, is taken out of those. Their
/// value becomes its first, and so the baseline's.
void liftDefines(KernelFile& file);

/// The paths of the kernels that clferry brings.
QStringList starterKernels();

}  // namespace clferry::user
