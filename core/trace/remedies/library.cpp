#include "core/trace/remedies/library.hpp"

#include <QDir>
#include <QResource>

#include "core/storage/toml_table.hpp"

namespace clferry::trace {
namespace {

Remedy remedyIn(const TomlTable& table) {
  std::string code = table.textOrEmpty("code");
  if (code.ends_with('\n')) code.pop_back();
  return {table.text("text"), std::move(code)};
}

std::vector<Library> readLibraries() {
  std::vector<Library> libraries;
  for (const QFileInfo& file : QDir(":/remedies").entryInfoList())
    libraries.push_back(parseLibrary(QResource(file.filePath()).uncompressedData().toStdString()));
  return libraries;
}

}  // namespace

Library parseLibrary(std::string_view text) {
  const toml::table root = parseToml(text, "a library's remedies");
  const TomlTable table(root, "a library",
                        {"name", "parts", "python", "remedy", "words", "cpu_path"});
  Library library{table.text("name"), table.each("parts", [](std::string part) { return part; }),
                  truthIn(table.at("python"))};
  for (const toml::node* node : table.list("remedy")) {
    const TomlTable remedy(*node, "a remedy", {"rule", "part", "text", "code"});
    library.remedies[{remedy.text("rule"), remedy.textOrEmpty("part")}] = remedyIn(remedy);
  }
  if (const toml::table* words = root["words"].as_table()) {
    for (const auto& [word, own] : *words)
      library.words[std::string(word.str())] = parseText(own, [](std::string its) { return its; });
  }
  if (const toml::node* node = table.find("cpu_path"))
    library.cpuPath = remedyIn(TomlTable(*node, "a CPU path", {"text", "code"}));
  return library;
}

std::span<const Library> knownLibraries() {
  static const std::vector<Library> libraries = readLibraries();
  return libraries;
}

const Library* libraryOf(const Origin& origin) {
  for (const Library& library : knownLibraries()) {
    if (std::ranges::count(library.parts, origin.library()) > 0) return &library;
  }
  return nullptr;
}

}  // namespace clferry::trace
