#include "core/report/document.hpp"

#include <cctype>

namespace clferry::report {

void Document::add(Block block) {
  if (auto* finding = std::get_if<Finding>(&block))
    std::erase_if(finding->lines, [](const Detail& line) { return line.value.empty(); });
  blocks.push_back(std::move(block));
}

void Document::append(Document part) {
  for (Block& block : part.blocks) blocks.push_back(std::move(block));
}

void Document::say(std::string sentence, Tone tone) { sayAll({std::move(sentence)}, tone); }

void Document::sayAll(std::vector<std::string> lines, Tone tone) {
  std::erase(lines, "");
  if (!lines.empty()) blocks.emplace_back(Text{std::move(lines), tone});
}

std::string sentenceOf(std::string message) {
  if (message.empty()) return message;
  message.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(message.front())));
  return message.ends_with('.') ? message : message + '.';
}

}  // namespace clferry::report
