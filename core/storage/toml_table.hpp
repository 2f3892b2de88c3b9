#pragma once

#include <QString>
#include <cfloat>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <toml++/toml.h>

#include "core/base/errors.hpp"
#include "core/base/numbers.hpp"

// A TOML file's values, with errors that give the line.
namespace clferry {

/// An InputError that starts with its line.
class LineError : public InputError {
 public:
  LineError(const toml::source_region& where, std::string_view cause)
      : InputError(fmt::format("line {}: {}", std::max(where.begin.line, 1U), cause)) {}
};

/// Of the string or comment with which the text begins, or else 1.
inline std::size_t tomlTokenLength(std::string_view text) {
  if (text.starts_with('#')) return std::min(text.find('\n'), text.size());
  if (!text.starts_with('"') && !text.starts_with('\'')) return 1;
  const bool threefold = text.starts_with(std::string(3, text[0]));
  const std::string_view quotes = text.substr(0, threefold ? 3 : 1);
  std::size_t end = quotes.size();
  while (end < text.size() && !text.substr(end).starts_with(quotes))
    end += text[0] == '"' && text[end] == '\\' ? 2U : 1U;
  return std::min(threefold ? text.find_first_not_of(text[0], end) : end + 1, text.size());
}

/// The parser limits how deep values nest, but not keys, and it would run out of stack.
inline void checkKeyDepth(std::string_view text) {
  constexpr int mostDots = 15;
  int dots = 0;
  for (std::size_t at = 0; at < text.size(); at += tomlTokenLength(text.substr(at))) {
    if (text[at] == '=' || text[at] == ',' || text[at] == '\n') dots = 0;
    if (text[at] != '.' || ++dots <= mostDots) continue;
    throw InputError(fmt::format("line {}: a key is over the limit of {} parts; shorten it",
                                 std::ranges::count(text.substr(0, at), '\n') + 1, mostDots + 1));
  }
}

/// `what` is the kind of file, such as "a lesson".
inline toml::table parseToml(std::string_view text, std::string_view what) {
  checkKeyDepth(text);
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

/// One of a few fixed words, as people type it: in any capitals, and with spaces around it.
inline std::string plainWord(const std::string& typed) {
  return QString::fromStdString(typed).trimmed().toLower().toStdString();
}

/// With quotes or without. None if it is no number.
inline std::optional<double> numberIn(const toml::node& node) {
  const auto text = node.value_exact<std::string>();
  if (text) return parseNumber(plainWord(*text), -DBL_MAX, DBL_MAX);
  return node.is_number() ? node.value<double>() : std::nullopt;
}

/// With quotes or without.
inline bool truthIn(const toml::node& node) {
  if (const auto truth = node.value_exact<bool>()) return *truth;
  const std::string word = plainWord(node.value_or(std::string()));
  if (word == "true" || word == "false") return word == "true";
  throw LineError(node.source(), "write true or false");
}

/// A file need not name its format.
inline void checkFormat(const toml::table& root, int known) {
  const toml::node* format = root.get("format");
  if (format == nullptr || numberIn(*format) == known) return;
  throw LineError(format->source(),
                  fmt::format("this clferry reads format {0}; {1}write format = {0}", known,
                              numberIn(*format) > known ? "update it, or " : ""));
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
