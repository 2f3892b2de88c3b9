// Writes a description, for a person to read and edit.

#include <QDir>
#include <sstream>

#include "core/base/numbers.hpp"
#include "core/storage/toml_table.hpp"
#include "core/user_kernel/description/argument_values.hpp"
#include "core/user_kernel/reading/description_toml.hpp"

namespace clferry::user {
namespace {

std::string tomlString(const std::string& text) {
  std::ostringstream out;
  out << toml::toml_formatter(toml::value(text), toml::format_flags::allow_unicode_strings);
  return out.str();
}

/// Bare if TOML would read it as the same number.
std::string tomlValue(const std::string& text) {
  const auto whole = parseNumber(text, INT64_MIN, INT64_MAX);
  const auto fraction = parseNumber(text, -1e300, 1e300);
  const bool bare = (whole && std::to_string(*whole) == text) ||
                    (fraction && formatScalar(Scalar::f64, *fraction) == text);
  return bare ? text : tomlString(text);
}

std::string listLine(std::string_view key, Expressions values) {
  if (values.empty()) return {};
  std::ranges::transform(values, values.begin(), tomlValue);
  return fmt::format("{} = [{}]\n", key, fmt::join(values, ", "));
}

std::string bufferText(const Buffer& buffer, const Origins& origins, const QDir& folder) {
  const auto line = [&](std::string_view key, std::string_view word, const QString& file = {}) {
    const auto text =
        file.isEmpty() ? std::string(word)
                       : folder.relativeFilePath(QFileInfo(file).absoluteFilePath()).toStdString();
    return fmt::format("{} = {}\n", key, tomlString(text));
  };
  std::string text =
      fmt::format("\n[buffer.{}]\n", buffer.name) + line("holds", name(buffer.holds));
  if (buffer.image) text += line("image", describe(*buffer.image));
  if (!buffer.image && buffer.type) text += line("type", describe(*buffer.type));
  text += listLine("size", buffer.size) + listLine("start", origins.values);
  if (buffer.start != Start::nothing && origins.values.empty())
    text += line("start", name(buffer.start), origins.start);
  if (buffer.expect != Expect::nothing) text += line("expect", name(buffer.expect), origins.expect);
  return text;
}

std::string launchText(const Launch& launch, std::string_view key) {
  std::string text = fmt::format("\n[[{}]]\nkernel = {}\n", key, tomlString(launch.kernel)) +
                     listLine("range", launch.range) + listLine("offset", launch.offset) +
                     listLine("local", launch.local) + fmt::format("\n[{}.arguments]\n", key);
  for (const auto& [parameter, value] : launch.arguments) {
    text += value.empty() ? fmt::format("# {}    # Fill in this {}, and take out the first #.\n",
                                        argumentLine(parameter.name, exampleFor(parameter)),
                                        name(parameter.kind))
                          : argumentLine(parameter.name, value) + '\n';
  }
  return text;
}

}  // namespace

std::string exampleFor(const Parameter& parameter) {
  switch (parameter.kind) {
    case ArgumentKind::local:
      return fmt::format("local_x*local_y*{}", sizeOf(parameter).value_or(4));
    case ArgumentKind::sampler: return "nearest";
    case ArgumentKind::image: return parameter.readOnly ? "frame" : "result";
    case ArgumentKind::buffer: return parameter.readOnly ? "1,2,1" : "scratch";
    case ArgumentKind::value: break;
  }
  if (!parameter.type) return zerosFor(parameter);
  return isFloat(parameter.type->scalar) ? "1.0" : "1";
}

std::string argumentLine(const std::string& name, const std::string& value) {
  return name + " = " + tomlValue(value);
}

std::string descriptionText(const KernelFile& file, const QString& path, std::string_view remark) {
  const QDir folder = QFileInfo(path).absoluteDir();
  const Description& description = file.description;
  std::string text = fmt::format(
      "# {}\nformat = {}\nsource = {}\n", remark, descriptionFormat,
      tomlString(
          folder.relativeFilePath(QFileInfo(file.sourcePath).absoluteFilePath()).toStdString()));
  if (!description.options.empty()) text += "options = " + tomlString(description.options) + '\n';
  if (file.size)
    text += fmt::format("size = \"{}\"    # It is checked at no other size.\n", spell(*file.size));
  if (!file.baseline.empty()) text += "baseline = " + tomlString(file.baseline) + '\n';
  text += listLine("local", file.locals) + listLine("rivals", file.rivals);
  text += fmt::format("round-up = {}    # Write true only if the kernel returns past the edge.\n",
                      description.roundUp);
  if (description.tolerance) text += fmt::format("tolerance = {}\n", *description.tolerance);
  text += "\n[define]\n";
  if (file.defines.empty()) text += "# TILE = [8, 16, 32]    # Each value is built and timed.\n";
  for (const auto& [name, values] : file.defines) text += listLine(name, values);
  for (const Buffer& buffer : description.buffers) {
    const auto origins = file.origins.find(buffer.name);
    text += bufferText(buffer, origins == file.origins.end() ? Origins() : origins->second, folder);
  }
  for (const Launch& launch : description.launches) text += launchText(launch, "launch");
  for (const Launch& launch : description.reference) text += launchText(launch, "reference");
  return text;
}

}  // namespace clferry::user
