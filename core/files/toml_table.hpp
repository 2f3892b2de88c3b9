#pragma once

#include <string>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <toml++/toml.h>

#include "core/base/errors.hpp"

// A TOML file's values, with errors that give the line.
namespace clferry {

/// An InputError that starts with its line.
class LineError : public InputError {
 public:
  LineError(const toml::source_region& where, std::string_view cause)
      : InputError(fmt::format("line {}: {}", std::max(where.begin.line, 1U), cause)) {}
};

/// `what` is the kind of file, such as "a lesson".
inline toml::table parseToml(std::string_view text, std::string_view what) {
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    throw LineError(error.source(), fmt::format("{}; {} is a TOML file, saved as UTF-8",
                                                error.description(), what));
  }
}

/// What `work` throws gets the node's line, unless it has one.
template <class Work>
auto atLineOf(const toml::node& node, Work work) {
  try {
    return work();
  } catch (const LineError&) {
    throw;
  } catch (const InputError& error) {
    throw LineError(node.source(), error.what());
  }
}

/// Calls `parse` with the node's text.
template <class Parse>
auto parseText(const toml::node& node, Parse parse) {
  const auto text = node.value_exact<std::string>();
  if (!text) throw LineError(node.source(), "this must be text, in quotes");
  return atLineOf(node, [&] { return parse(*text); });
}

class TomlTable {
 public:
  /// Throws for any key but the `known` ones, so that a misspelt key is not silently ignored.
  TomlTable(const toml::node& node, std::string_view what,
            std::initializer_list<std::string_view> known)
      : table_(node.as_table()), what_(what) {
    if (table_ == nullptr) throw LineError(node.source(), fmt::format("{} must be a table", what));
    for (const auto& [key, value] : *table_) {
      if (std::ranges::count(known, key.str()) > 0) continue;
      throw LineError(key.source(), fmt::format("{} has no key '{}'; it takes {}", what, key.str(),
                                                fmt::join(known, ", ")));
    }
  }

  [[nodiscard]] const toml::node* find(std::string_view key) const { return table_->get(key); }

  [[nodiscard]] const toml::node& at(std::string_view key) const {
    if (const toml::node* node = find(key)) return *node;
    throw LineError(table_->source(), fmt::format("{} needs '{}'; add it", what_, key));
  }

  [[nodiscard]] std::string text(std::string_view key) const {
    std::string value = textOrEmpty(key);
    if (!value.empty()) return value;
    throw LineError(at(key).source(), fmt::format("'{}' is empty; write its text", key));
  }
  [[nodiscard]] std::string textOrEmpty(std::string_view key) const {
    const toml::node* node = find(key);
    return node == nullptr ? "" : parseText(*node, [](const std::string& value) { return value; });
  }

  /// The entries of a list. A single value stands for a list of one, and no value for an empty one.
  [[nodiscard]] std::vector<const toml::node*> list(std::string_view key) const {
    const toml::node* node = find(key);
    if (node == nullptr) return {};
    if (!node->is_array()) return {node};
    std::vector<const toml::node*> entries;
    for (const toml::node& entry : *node->as_array()) entries.push_back(&entry);
    return entries;
  }

  template <class Parse>
  [[nodiscard]] auto each(std::string_view key, Parse parse) const {
    std::vector<std::invoke_result_t<Parse, std::string>> values;
    for (const toml::node* entry : list(key)) values.push_back(parseText(*entry, parse));
    return values;
  }

 private:
  const toml::table* table_;
  std::string_view what_;
};

}  // namespace clferry
