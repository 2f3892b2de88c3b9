#include "core/user_kernel/reading/description_toml.hpp"

#include <QDir>
#include <QRegularExpression>

#include "core/base/limits.hpp"
#include "core/run/options.hpp"
#include "core/storage/toml_table.hpp"
#include "core/user_kernel/description/argument_values.hpp"
#include "core/user_kernel/description/geometry.hpp"

namespace clferry::user {
namespace {

/// A number stands for itself.
std::string expressionIn(const toml::node& node) {
  if (const auto whole = node.value_exact<std::int64_t>()) return std::to_string(*whole);
  if (const auto fraction = node.value_exact<double>()) return formatScalar(Scalar::f64, *fraction);
  if (node.is_string()) return parseText(node, checkedValue);
  throw LineError(node.source(), "this must be a number, or an expression in quotes");
}

Expressions expressionsIn(const toml::node* node, std::size_t most) {
  if (node == nullptr) return {};
  if (!node->is_array()) return {expressionIn(*node)};
  Expressions all;
  for (const toml::node& entry : *node->as_array()) all.push_back(expressionIn(entry));
  if (!all.empty() && all.size() <= most) return all;
  throw LineError(node->source(), fmt::format("this list takes 1 to {} entries", most));
}

/// One that is too large for any frame is refused before a driver is loaded.
Expressions rangeIn(const toml::node* node) {
  Expressions range = expressionsIn(node, 3);
  if (node == nullptr) return range;
  atLineOf(*node, [&] { checkRange(knownSides(range, {})); });
  return range;
}

constexpr std::size_t longestList = 1 << 20;

/// The entries of a table whose keys are the user's, in the order of the file.
std::vector<std::pair<std::string, const toml::node*>> entriesOf(const toml::node* node) {
  std::vector<std::pair<std::string, const toml::node*>> entries;
  if (node == nullptr) return entries;
  if (!node->is_table())
    throw LineError(node->source(), "this must be a table of names and values");
  for (const auto& [key, value] : *node->as_table()) {
    entries.emplace_back(
        atLineOf(value, [name = key.str()] { return checkedName(std::string(name)); }), &value);
  }
  std::ranges::sort(entries, {}, [](const auto& each) {
    return std::pair(each.second->source().begin.line, each.second->source().begin.column);
  });
  return entries;
}

Element parseElement(const std::string& text) {
  if (const auto element = elementNamed(plainWord(text))) return *element;
  throw InputError(
      fmt::format("'{}' is not a type; write one such as float, ushort or uchar4", text));
}

/// Any word that is none of the choices names a file of data.
template <class Choice>
Choice wordOrFile(const std::string& word, const QDir& folder) {
  const auto choice =
      fromName<Choice>(QFileInfo(folder, word.c_str()).isFile() ? word : plainWord(word));
  return choice && choice != Choice::nothing ? *choice : Choice::data;
}

void addBuffer(KernelFile& file, const std::string& name, const toml::node& node) {
  const TomlTable table(node, "a buffer", {"holds", "type", "image", "size", "start", "expect"});
  const QDir folder = QFileInfo(file.path).dir();
  Buffer buffer{name, parseText(table.at("holds"), [](const std::string& word) {
                  return parseChoice<Holds>("holds", plainWord(word));
                })};
  Origins origins;
  if (const toml::node* type = table.find("type")) buffer.type = parseText(*type, parseElement);
  if (const toml::node* image = table.find("image")) {
    buffer.image = parseText(*image, parseImageFormat);
    buffer.type = elementOf(*buffer.image);
  }
  if (const toml::node* start = table.find("start"); start != nullptr && start->is_string()) {
    const std::string word = table.text("start");
    buffer.start = wordOrFile<Start>(word, folder);
    if (buffer.start == Start::data) origins.start = folder.filePath(word.c_str());
  } else if (start != nullptr) {
    buffer.start = Start::data;
    origins.values = expressionsIn(start, longestList);
  } else if (buffer.holds == Holds::input) {
    throw LineError(node.source(), "an input needs 'start': a file, or a list of numbers");
  }
  if (const toml::node* expect = table.find("expect")) {
    if (buffer.holds != Holds::result)
      throw LineError(expect->source(), "only a result is checked; write holds = \"result\"");
    const std::string word = table.text("expect");
    buffer.expect = wordOrFile<Expect>(word, folder);
    if (buffer.expect == Expect::data) origins.expect = folder.filePath(word.c_str());
  }
  const bool sizedByData = buffer.start == Start::data && buffer.holds != Holds::frame;
  if (table.find("size") != nullptr || sizedByData)
    buffer.size = expressionsIn(table.find("size"), 3);
  file.description.buffers.push_back(buffer);
  file.origins[name] = origins;
}

std::vector<Launch> launchesAt(const TomlTable& root, std::string_view key) {
  std::vector<Launch> launches;
  for (const toml::node* node : root.list(key)) {
    const TomlTable table(*node, "a launch", {"kernel", "range", "offset", "local", "arguments"});
    Launch launch{table.text("kernel"), rangeIn(table.find("range")),
                  expressionsIn(table.find("offset"), 3), expressionsIn(table.find("local"), 3)};
    for (const auto& [name, value] : entriesOf(table.find("arguments"))) {
      launch.arguments.push_back(
          {{name}, fmt::to_string(fmt::join(expressionsIn(value, longestList), ", "))});
    }
    launches.push_back(std::move(launch));
  }
  return launches;
}

KernelFile fileOf(const toml::table& root, const QString& path) {
  checkFormat(root, descriptionFormat);
  const TomlTable table(root, "a kernel's description",
                        {"format", "source", "options", "size", "local", "baseline", "round-up",
                         "tolerance", "rivals", "define", "buffer", "launch", "reference"});
  KernelFile file{path, QFileInfo(path).dir().filePath(table.text("source").c_str())};
  Description& description = file.description;
  description.options = table.textOrEmpty("options");
  if (const toml::node* size = table.find("size"))
    file.size = atLineOf(
        *size, [&] { return parseSize(fmt::to_string(fmt::join(expressionsIn(size, 3), "x"))); });
  description.fixedSize = file.size.has_value();
  file.locals = expressionsIn(table.find("local"), limits::configurations);
  if (const toml::node* baseline = table.find("baseline")) file.baseline = expressionIn(*baseline);
  file.rivals = table.each("rivals", [](const std::string& key) { return key; });
  if (const toml::node* roundUp = table.find("round-up")) description.roundUp = truthIn(*roundUp);
  if (const toml::node* tolerance = table.find("tolerance"))
    description.tolerance =
        atLineOf(*tolerance, [&] { return checkedTolerance(numberIn(*tolerance)); });
  for (const auto& entry : entriesOf(table.find("define"))) {
    file.defines.push_back(atLineOf(*entry.second, [&] {
      return checkedDefines({entry.first, expressionsIn(entry.second, longestList)});
    }));
  }
  for (const auto& [name, node] : entriesOf(table.find("buffer"))) addBuffer(file, name, *node);
  description.launches = launchesAt(table, "launch");
  description.reference = launchesAt(table, "reference");
  return file;
}

}  // namespace

KernelFile parseDescription(std::string_view text, const QString& path) {
  try {
    return fileOf(parseToml(text, "a description"), path);
  } catch (const InputError& error) {
    throw InputError(fmt::format("cannot open '{}': {}", path.toStdString(), error.what()));
  }
}

std::string checkedName(const std::string& name) {
  static const QRegularExpression identifier(R"(\A[A-Za-z_][A-Za-z0-9_]{0,199}\z)");
  if (identifier.match(QString::fromStdString(name)).hasMatch()) return name;
  throw InputError(
      fmt::format("'{}' is not a name; use letters, digits and _, as in OpenCL C", name));
}

std::string checkedValue(const std::string& value) {
  for (std::size_t at = 0; at < value.size() && !value.starts_with(rawMark);) {
    const std::size_t end = std::min(value.find(',', at), value.size());
    checkLength(std::string_view(value).substr(at, end - at));
    at = end + 1;
  }
  return value;
}

DefineList checkedDefines(DefineList defines) {
  DefineList checked{checkedName(defines.name), {}};
  if (defines.values.size() > limits::configurations) {
    throw InputError(fmt::format("{} has over {} values, which is the limit; try fewer",
                                 checked.name, formatCount(limits::configurations)));
  }
  for (std::string& value : defines.values) {
    checkLength(value);
    if (value.empty() || value.find_first_of(" \t\r\n\"'\\") != std::string::npos) {
      throw InputError(
          fmt::format("{} cannot be '{}'; a define takes a value with no space, quote or backslash",
                      checked.name, value));
    }
    if (std::ranges::count(checked.values, value) == 0) checked.values.push_back(std::move(value));
  }
  return checked;
}

double checkedTolerance(std::optional<double> tolerance) {
  if (tolerance >= 0 && tolerance <= 1) return tolerance.value();
  throw InputError("a tolerance is a share of a value, from 0 to 1, such as 1e-3");
}

}  // namespace clferry::user
