#include "tests/support/faults/rules.hpp"

#include <bit>
#include <charconv>
#include <cstdint>
#include <iostream>
#include <mutex>
#include <sstream>
#include <vector>

#include <fnmatch.h>

namespace clferry::faults {
namespace {

struct Rule {
  std::string calls;
  Words words;
  double seen = 0;
};

std::vector<Rule> readRules() {
  constexpr std::string_view known =
      " options whole-lines guarded-maps embedded"
      " kernel unaligned from to delay slow fail wreck crash hang print drop halve shift defer zero"
      " backwards no-images no-single-channel no-doubles no-svm group allocation name "
      "language reject invented hold ";
  const char* variable = std::getenv("CLFERRY_FAULTS");
  std::istringstream all(variable == nullptr ? "" : variable);
  std::vector<Rule> rules;
  for (std::string text; std::getline(all, text, ';');) {
    std::istringstream parts(text);
    Rule& rule = rules.emplace_back();
    parts >> rule.calls;
    for (std::string part; parts >> part;) {
      const std::string word = part.substr(0, part.find('='));
      rule.words[word] = part.substr(std::min(word.size() + 1, part.size()));
      if (known.find(' ' + word + ' ') != std::string_view::npos) continue;
      std::cerr << "CLFERRY_FAULTS has the unknown word " << word << '\n';
      std::abort();
    }
  }
  return rules;
}

bool chooses(const Rule& rule, const Call& call) {
  const auto fits = [&](const char* word, const std::string& text) {
    const auto glob = rule.words.find(word);
    return glob == rule.words.end() || fnmatch(glob->second.c_str(), text.c_str(), 0) == 0;
  };
  return fnmatch(rule.calls.c_str(), call.name, 0) == 0 && fits("kernel", call.kernel) &&
         fits("options", call.options) &&
         (!rule.words.contains("unaligned") ||
          std::bit_cast<std::uintptr_t>(call.host) % 4096 != 0);
}

}  // namespace

Words wordsFor(const Call& call) {
  static std::vector<Rule> rules = readRules();
  static std::mutex counting;
  const std::scoped_lock lock(counting);
  Words words;
  for (Rule& rule : rules) {
    if (!chooses(rule, call)) continue;
    ++rule.seen;
    if (rule.seen >= numberOf(rule.words, "from") &&
        rule.seen <= numberOf(rule.words, "to", rule.seen)) {
      words.insert(rule.words.begin(), rule.words.end());
    }
  }
  return words;
}

double numberOf(const Words& words, std::string_view word, double otherwise) {
  if (const auto found = words.find(word); found != words.end()) {
    std::from_chars(found->second.data(), std::to_address(found->second.end()), otherwise);
  }
  return otherwise;
}

}  // namespace clferry::faults
