#include "core/benchmarks/parts/declare.hpp"

#include <cctype>
#include <sstream>

namespace clferry {

std::vector<std::string> classesIn(std::string_view signature) {
  std::string text(signature);
  std::ranges::replace_if(text, [](unsigned char c) { return std::isalnum(c) == 0; }, ' ');
  std::istringstream words(text);
  std::vector<std::string> classes;
  for (std::string word; words >> word;) {
    if (word.size() > 1 && std::isupper(static_cast<unsigned char>(word[0])) != 0)
      classes.push_back(word);
  }
  return classes;
}

}  // namespace clferry
