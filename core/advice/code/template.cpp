#include "core/advice/code/template.hpp"

#include <algorithm>
#include <vector>

namespace clferry::advice {
namespace {

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  while (!text.empty()) {
    parts.push_back(text.substr(0, text.find(separator)));
    text.remove_prefix(std::min(parts.back().size() + 1, text.size()));
  }
  return parts;
}

bool holds(std::string_view condition, const Filling& filling) {
  return std::ranges::all_of(split(condition, ' '), [&](std::string_view choices) {
    return std::ranges::any_of(split(choices, '|'), [&](std::string_view word) {
      return word.starts_with('!') ? !filling.facts.contains(word.substr(1))
                                   : filling.facts.contains(word);
    });
  });
}

std::string filled(std::string_view line, const Filling& filling) {
  std::string text;
  bool isName = false;
  for (const std::string_view part : split(line, '@')) {
    text += isName ? filling.values.at(part) : part;
    isName = !isName;
  }
  return text + '\n';
}

}  // namespace

std::string expand(const TemplateFiles& files, std::string_view file, const Filling& filling) {
  std::string text;
  std::vector<bool> open;
  for (const std::string_view line : split(files.at(file), '\n')) {
    const std::string_view argument = line.substr(line.find(' ') + 1);
    if (line.starts_with("@if ")) {
      open.push_back(holds(argument, filling));
    } else if (line == "@else") {
      open.back().flip();
    } else if (line == "@end") {
      open.pop_back();
    } else if (std::ranges::count(open, false) == 0) {
      text +=
          line.starts_with("@include ") ? expand(files, argument, filling) : filled(line, filling);
    }
  }
  return text;
}

}  // namespace clferry::advice
