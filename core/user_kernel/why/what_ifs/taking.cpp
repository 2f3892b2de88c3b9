#include "core/user_kernel/why/what_ifs/taking.hpp"

#include <QFileDevice>
#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/storage/guard.hpp"
#include "core/storage/printable.hpp"
#include "core/user_kernel/description/geometry.hpp"
#include "core/user_kernel/description/rewriting.hpp"
#include "core/user_kernel/reading/description_toml.hpp"

namespace clferry::user {
namespace {

/// From what the launches required, where they keep their groups.
std::vector<std::size_t> keptGroup(std::size_t launch, const Rewrite& rewrite,
                                   const WhatIfBasis& basis) {
  std::vector<std::size_t> sides;
  if (rewrite.regroups || !basis.description().launches.at(launch).requiresGroup) return sides;
  while (sides.size() < 3 && basis.given.parameters.contains(groupParameter(launch, sides.size())))
    sides.push_back(basis.given.parameters.at(groupParameter(launch, sides.size())));
  if (rewrite.swapsAxes && sides.size() > 1) std::swap(sides[0], sides[1]);
  return sides;
}

}  // namespace

std::string launchOf(const WhatIf& whatIf, const WhatIfBasis& basis) {
  const Description description =
      rewritten(basis.description(), whatIf.configuration, basis.frame());
  std::vector<std::string> parts;
  for (const Launch& launch : description.launches) {
    const Geometry geometry = geometryOf(launch, description, whatIf.configuration, basis.frame(),
                                         keptGroup(parts.size(), whatIf.rewrite(), basis));
    parts.push_back(fmt::format(
        "{} work-items in groups of {}", describeSides(countsIn(geometry.range)),
        geometry.local.empty() ? "the driver's choice" : describeSides(geometry.local)));
  }
  return fmt::to_string(fmt::join(parts, ", then "));
}

std::string sourceOf(const WhatIf& whatIf, const WhatIfBasis& basis) {
  const Description description =
      rewritten(basis.description(), whatIf.configuration, basis.frame());
  std::string text =
      fmt::format("// Rewritten by clferry: {}.\n// For {}, launch {}.\n",
                  describe(whatIf.rewrite(), description.launches.front().range.size()),
                  clferry::describe(basis.frame()), launchOf(whatIf, basis));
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
