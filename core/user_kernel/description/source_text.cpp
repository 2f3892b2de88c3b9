#include "core/user_kernel/description/source_text.hpp"

#include <algorithm>
#include <cctype>

namespace clferry::user {
namespace {

bool inWord(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

/// Of the comment, literal, word or sign with which the text begins.
std::size_t tokenLength(std::string_view text) {
  if (text.starts_with("\\\n")) return 2;
  if (text.starts_with("//")) return std::min(text.find('\n'), text.size());
  if (text.starts_with("/*")) return std::min(text.find("*/", 2), text.size() - 2) + 2;
  std::size_t end = 1;
  if (text[0] == '"' || text[0] == '\'') {
    while (end < text.size() && text[end] != text[0]) end += text[end] == '\\' ? 2U : 1U;
    return std::min(end + 1, text.size());
  }
  while (inWord(text[0]) && end < text.size() && inWord(text[end])) ++end;
  return end;
}

}  // namespace

std::vector<SourceToken> tokensOf(std::string_view source) {
  std::vector<SourceToken> tokens;
  bool inDirective = false;
  for (std::size_t at = 0; at < source.size();) {
    const std::string_view token = source.substr(at, tokenLength(source.substr(at)));
    inDirective = token == "#" || (inDirective && token != "\n");
    const bool sign = token.size() == 1 && std::ispunct(static_cast<unsigned char>(token[0])) != 0;
    if (sign || inWord(token[0])) tokens.push_back({token, at, inDirective});
    at += token.size();
  }
  return tokens;
}

SourceText::SourceText(std::string_view source) : source_(source), tokens_(tokensOf(source)) {
  for (std::size_t i = 0; i < tokens_.size(); ++i) {
    if (!tokens_[i].inDirective && (word(i) == "kernel" || word(i) == "__kernel")) addKernelAt(i);
  }
}

void SourceText::addKernelAt(std::size_t keyword) {
  KernelDefinition found{keyword, keyword};
  const auto ends = [this](std::size_t token) { return word(token) == ";" || word(token) == "}"; };
  while (found.start > 0 && !ends(found.start - 1) && !tokens_[found.start - 1].inDirective)
    --found.start;
  while (word(found.name + 1) != "(" || word(found.name).starts_with("__attribute")) {
    found.name = word(found.name + 1) == "(" ? closerOf(found.name + 1) : found.name + 1;
    if (found.name >= tokens_.size() || ends(found.name)) return;
  }
  found.body = found.lastBracket = closerOf(found.name + 1);
  while (found.body < tokens_.size() && word(found.body) != "{") {
    if (ends(found.body++)) return;
  }
  found.end = closerOf(found.body);
  if (found.end < tokens_.size()) kernels_.push_back(found);
}

std::string_view SourceText::word(std::size_t token) const {
  return token < tokens_.size() ? tokens_[token].text : std::string_view();
}

std::size_t SourceText::closerOf(std::size_t opener) const {
  const std::string_view closer = word(opener) == "(" ? ")" : "}";
  std::size_t depth = 0;
  for (std::size_t i = opener; i < tokens_.size(); ++i) {
    if (tokens_[i].inDirective != tokens_[opener].inDirective) continue;
    if (word(i) == word(opener)) ++depth;
    if (word(i) == closer && --depth == 0) return i;
  }
  return tokens_.size();
}

std::string_view SourceText::between(std::size_t first, std::size_t last) const {
  const std::size_t at = tokens_.at(first).at;
  return source_.substr(at, tokens_.at(last).at + word(last).size() - at);
}

std::vector<KernelDefinition> SourceText::definitionsOf(std::string_view kernel) const {
  std::vector found = kernels_;
  std::erase_if(found, [&](const KernelDefinition& each) { return word(each.name) != kernel; });
  return found;
}

bool SourceText::isInAKernel(std::size_t token) const {
  return std::ranges::any_of(kernels_, [token](auto& each) { return each.holds(token); });
}

bool SourceText::calls(std::string_view kernel, std::span<const std::string_view> starts) const {
  const std::vector own = definitionsOf(kernel);
  for (std::size_t i = 0; i < tokens_.size(); ++i) {
    if (word(i + 1) != "(" ||
        std::ranges::none_of(starts, [&](auto start) { return word(i).starts_with(start); }))
      continue;
    if (!isInAKernel(i) || std::ranges::any_of(own, [i](auto& each) { return each.holds(i); }))
      return true;
  }
  return false;
}

void SourceText::replace(std::size_t first, std::size_t last, std::string text) {
  changes_[{tokens_.at(first).at, between(first, last).size()}] = std::move(text);
}

void SourceText::insertAfter(std::size_t token, std::string_view text) {
  changes_[{tokens_.at(token).at + word(token).size(), 0}] += text;
}

std::string SourceText::changed() const {
  std::string text;
  std::size_t done = 0;
  for (const auto& [place, replacement] : changes_) {
    if (place.first < done) continue;
    text.append(source_.substr(done, place.first - done)).append(replacement);
    done = place.first + place.second;
  }
  return text.append(source_.substr(done));
}

}  // namespace clferry::user
