#include "core/trace/boosting/tuned_file.hpp"

#include <QRegularExpression>
#include <sstream>

#include "core/base/limits.hpp"
#include "core/base/wording.hpp"
#include "core/storage/save_file.hpp"
#include "core/storage/text_file.hpp"
#include "core/storage/toml_table.hpp"

namespace clferry::trace {
namespace {

constexpr int tunedFormat = 1;

std::string asTomlText(const std::string& text) {
  std::ostringstream written;
  written << toml::toml_formatter(toml::value(text), toml::format_flags::allow_multi_line_strings |
                                                         toml::format_flags::allow_unicode_strings);
  return written.str();
}

/// As a number is written, with its highest byte first.
std::string hexOf(std::string bytes) {
  std::ranges::reverse(bytes);
  return QByteArray::fromStdString(bytes).toHex().toStdString();
}

tuning::Assumption parseAssumption(const std::string& text) {
  static const QRegularExpression form(R"(\A\s*argument (\d{1,4}) = 0x((?:[0-9a-fA-F]{2})+)\s*\z)");
  const auto match = form.match(QString::fromStdString(text));
  if (!match.hasMatch()) throw InputError("write an assumption as \"argument 2 = 0x00000400\"");
  std::string bytes = QByteArray::fromHex(match.captured(2).toLatin1()).toStdString();
  std::ranges::reverse(bytes);
  return {match.captured(1).toUInt(), bytes};
}

std::uint64_t parseCode(const std::string& text) {
  bool isHex = false;
  const std::uint64_t code = QString::fromStdString(text).toULongLong(&isHex, 16);
  if (!isHex) throw InputError("this is no hash of a kernel's code; run 'clferry tune' again");
  return code;
}

/// None, or else one for each of the `dimensions`.
tuning::Sizes sizesIn(const TomlTable& table, std::string_view key, std::size_t dimensions,
                      double least = 1) {
  constexpr double most = 0x1p53;
  tuning::Sizes sizes;
  for (const toml::node* node : table.list(key)) {
    const double size = numberIn(*node).value_or(-1);
    if (size < least || size > most || size != std::floor(size))
      throw LineError(node->source(), fmt::format("write a whole number of at least {}", least));
    sizes.push_back(static_cast<std::size_t>(size));
  }
  if (!sizes.empty() && sizes.size() != dimensions)
    throw LineError(table.at(key).source(), fmt::format("write {}", countOf(dimensions, "number")));
  return sizes;
}

tuning::Entry entryIn(const toml::node& node) {
  const TomlTable table(
      node, "a launch",
      {"kernel", "code", "device", "driver", "offset", "range", "group", "assumes", "change",
       "new_range", "new_group", "before_source", "after_source"});
  const std::size_t dimensions = table.list("range").size();
  for (const char* key : {"range", "new_range"}) {
    if (const toml::node& range = table.at(key); table.list(key).empty() || dimensions > 3)
      throw LineError(range.source(), "write one to three numbers");
  }
  return {{table.text("kernel"),
           parseText(table.at("code"), parseCode),
           table.text("device"),
           table.textOrEmpty("driver"),
           sizesIn(table, "offset", dimensions, 0),
           {sizesIn(table, "range", dimensions), sizesIn(table, "group", dimensions)}},
          table.each("assumes", parseAssumption),
          {table.textOrEmpty("change"),
           {sizesIn(table, "new_range", dimensions), sizesIn(table, "new_group", dimensions)},
           table.textOrEmpty("before_source"),
           table.textOrEmpty("after_source")}};
}

}  // namespace

std::string tunedFileOf(std::span<const tuning::Entry> entries) {
  std::string text = fmt::format(
      "# For 'clferry boost --tuned'. An entry applies only to a launch that fits all of its "
      "lines\n"
      "# above 'change'. Arguments count from 0. With no group, the driver chooses.\n"
      "format = {}\n",
      tunedFormat);
  const auto addText = [&](std::string_view key, const std::string& value) {
    if (!value.empty()) text += fmt::format("{} = {}\n", key, asTomlText(value));
  };
  const auto addList = [&](std::string_view key, const auto& values) {
    if (!values.empty()) text += fmt::format("{} = [{}]\n", key, fmt::join(values, ", "));
  };
  for (const auto& [subject, assumptions, change] : entries) {
    text += "\n[[launch]]\n";
    addText("kernel", subject.kernel);
    addText("code", fmt::format("{:016x}", subject.code));
    addText("device", subject.device);
    addText("driver", subject.driver);
    addList("offset", subject.offset);
    addList("range", subject.shape.range);
    addList("group", subject.shape.group);
    std::vector<std::string> assumed;
    assumed.reserve(assumptions.size());
    for (const auto& [argument, bytes] : assumptions)
      assumed.push_back(fmt::format("\"argument {} = 0x{}\"", argument, hexOf(bytes)));
    addList("assumes", assumed);
    addText("change", change.words);
    addList("new_range", change.shape.range);
    addList("new_group", change.shape.group);
    addText("before_source", change.before);
    addText("after_source", change.after);
  }
  return text;
}

TunedEntries parseTunedFile(std::string_view text) {
  const toml::table root = parseToml(text, "a tuned file");
  checkFormat(root, tunedFormat);
  TunedEntries entries;
  for (const toml::node* node :
       TomlTable(root, "a tuned file", {"format", "launch"}).list("launch"))
    entries.push_back(entryIn(*node));
  return entries;
}

TunedEntries readTunedFile(const QString& path) {
  const std::string text = withPlainSpaces(readTextFile(path, limits::kernelFileBytes));
  try {
    return parseTunedFile(text);
  } catch (const InputError& error) {
    throw readError(path, error.what());
  }
}

std::string whyUnused(std::span<const tuning::Entry> entries) {
  if (entries.empty()) return "it has no entries";
  const tuning::Subject& first = entries.front().subject;
  return fmt::format(
      "it was made for {} with driver {}, and for the sources, ranges and arguments of that run; "
      "run 'clferry tune' again",
      inQuotes(first.device), first.driver);
}

TunedFolder::TunedFolder(const TunedEntries& entries) {
  if (!folder_.isValid() || !tuning::save(path() / tuning::entriesFile, entries))
    throw InputError("there is no room in the temporary folder; set TMPDIR to another");
}

}  // namespace clferry::trace
