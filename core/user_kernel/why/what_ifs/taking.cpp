#include "core/user_kernel/why/what_ifs/taking.hpp"

#include <QFileDevice>
#include <sstream>

#include <fmt/format.h>

#include "core/storage/guard.hpp"
#include "core/storage/printable.hpp"
#include "core/user_kernel/description/geometry.hpp"
#include "core/user_kernel/description/rewriting.hpp"
#include "core/user_kernel/reading/description_toml.hpp"

namespace clferry::user {

std::string sourceOf(const WhatIf& whatIf, const WhatIfBasis& basis) {
  const Description description =
      rewritten(basis.description(), whatIf.configuration, basis.frame());
  std::string text =
      fmt::format("// Rewritten by clferry: {}.\n// For {}, launch {}.\n",
                  describe(whatIf.rewrite(), description.launches.front().range.size()),
                  clferry::describe(basis.frame()), whatIf.launch);
  if (whatIf.rewrite().constants) text += "// Its constants are right for these arguments only.\n";
  if (const auto options = optionsFor(description, withoutRewrite(whatIf.configuration));
      !options.empty())
    text += "// Build it with these options: " + printable(options) + " .\n";
  text += '\n';
  std::istringstream lines(description.source);
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with("#line ")) text += line + '\n';
  }
  return text;
}

QString sourcePathFor(const QString& path) {
  if (path.endsWith(".toml", Qt::CaseInsensitive)) return path.chopped(4) + "cl";
  throw InputError(fmt::format(
      "a rewrite is saved as a description with its source beside it, so end '{}' in .toml",
      path.toStdString()));
}

void saveRewrite(const QString& path, const WhatIf& whatIf, const WhatIfBasis& basis,
                 KernelFile file) {
  const Configuration plain = withoutRewrite(whatIf.configuration);
  file.description = rewritten(basis.description(), whatIf.configuration, basis.frame());
  file.sourcePath = sourcePathFor(path);
  if (file.description.fixedSize) file.size = basis.frame();
  file.baseline = localOf(plain);
  file.locals = {file.baseline};
  file.defines.clear();
  for (const auto& [name, value] : plain.defines) file.defines.push_back({name, {value}});
  const std::map<QString, std::string> texts{
      {file.sourcePath, sourceOf(whatIf, basis)},
      {path, descriptionText(file, path, "A rewrite, with the launch in which it was fastest.")}};
  for (const auto& each : texts) checkOutput(each.first, FileKind::other);
  for (const auto& each : texts)
    saveOutput(each.first, FileKind::other,
               [&](QIODevice& out) { out.write(each.second.c_str()); });
}

}  // namespace clferry::user
