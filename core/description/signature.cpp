#include "core/description/signature.hpp"

#include <regex>
#include <sstream>

#include <fmt/format.h>

namespace clferry::user {

std::string nameInLog(const std::string& fileName) {
  static const std::regex unsafe(R"([^\w .+-])");
  return std::regex_replace(fileName, unsafe, "_");
}

std::vector<Diagnostic> diagnosticsIn(const std::string& log) {
  // Clang's own form has the kind after the place, and PoCL's before it.
  static const std::regex form(
      R"(^(?:(error|warning): )?([^:]+):(\d{1,9}):(\d{1,9})(?: <[^>]*>)?: (?:(?:fatal )?(error|warning): )?(.*))");
  constexpr std::size_t longestLine = 500;
  std::vector<Diagnostic> found;
  std::istringstream lines(log);
  for (std::string line; std::getline(lines, line);) {
    line.resize(std::min(line.size(), longestLine));
    std::smatch parts;
    if (!std::regex_search(line, parts, form) || !(parts[1].matched || parts[5].matched)) continue;
    found.push_back({parts[2], std::stoul(parts[3]), std::stoul(parts[4]), parts[6],
                     parts[1] == "error" || parts[5] == "error"});
  }
  return found;
}

std::string describe(const Diagnostic& diagnostic) {
  return fmt::format("{}:{}:{}: {}{}", diagnostic.file, diagnostic.line, diagnostic.column,
                     diagnostic.error ? "" : "warning: ", diagnostic.text);
}

std::string firstErrorIn(const std::string& log) {
  for (const Diagnostic& each : diagnosticsIn(log)) {
    if (each.error) return describe(each);
  }
  std::istringstream lines(log);
  std::string first;
  return std::getline(lines >> std::ws, first) ? first : "the compiler gave no reason";
}

}  // namespace clferry::user
