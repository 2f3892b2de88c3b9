#include "core/user_kernel/reading/kernel_options.hpp"

#include <fmt/format.h>

#include "core/base/errors.hpp"
#include "core/base/numbers.hpp"
#include "core/user_kernel/description/expression.hpp"
#include "core/user_kernel/reading/description_toml.hpp"

namespace clferry::user {
namespace {

std::pair<std::string, std::string> splitAtEquals(const std::string& text,
                                                  std::string_view example) {
  const auto equals = text.find('=');
  if (equals == std::string::npos || equals + 1 == text.size())
    throw InputError(fmt::format("'{}' has no value; write it as in {}", text, example));
  return {checkedName(text.substr(0, equals)), text.substr(equals + 1)};
}

DefineList parseDefines(const std::string& text) {
  const auto [name, values] = splitAtEquals(text, "--define TILE=8,16,32");
  DefineList list{name, {}};
  for (const QString& value : QString::fromStdString(values).split(','))
    list.values.push_back(value.trimmed().toStdString());
  return checkedDefines(list);
}

}  // namespace

void KernelOptions::applyTo(KernelFile& file) const {
  Description& description = file.description;
  if (!name.empty() && description.launches.empty()) description.launches = {{name}};
  if (!name.empty() && std::ranges::count(description.launches, name, &Launch::kernel) == 0)
    throw InputError(
        fmt::format("the description launches no kernel '{}'; leave out --name", name));
  if (!reference.empty()) description.reference = {{reference}};
  for (const std::string& each : arguments) {
    const auto [argument, value] = splitAtEquals(each, "--arg sigma=1.5");
    file.arguments[argument] = checkedValue(value);
  }
  for (const std::string& each : defines) {
    const DefineList list = parseDefines(each);
    const auto old = std::ranges::find(file.defines, list.name, &DefineList::name);
    (old == file.defines.end() ? file.defines.emplace_back() : *old) = list;
  }
  liftDefines(file);
  if (!locals.empty()) {
    std::ranges::for_each(locals, checkLength);
    file.locals = locals;
    for (Launch& launch : description.launches) {
      if (name.empty() || launch.kernel == name) launch.local.clear();
    }
  }
  if (!expect.empty()) file.expect = QString::fromStdString(expect);
  if (!tolerance.empty())
    description.tolerance = checkedTolerance(parseNumber(tolerance, 0.0, 1.0));
  description.roundUp = description.roundUp || roundUp;
  description.fixedSize = description.fixedSize || fixedSize;
}

}  // namespace clferry::user
