#include "core/user_kernel/description/signature.hpp"

#include <regex>
#include <sstream>

#include <fmt/format.h>

namespace clferry::user {

std::string whyNotTunable(const std::string& ownDefine) {
  return fmt::format(
      "the source has its own #define or #undef of {0}, which overrides the value that is given; "
      "take it out, or put it between #ifndef {0} and #endif",
      ownDefine);
}

std::string withMarkedLines(const std::string& log, const std::string& source) {
  static const std::regex mark(R"re(^#line (\d{1,9}) "([^"]*)"$)re");
  static const std::regex place(R"(^<kernel>:(\d{1,9}))");
  // By the line that follows each.
  std::map<std::size_t, std::pair<std::string, std::size_t>> marks{{0, {"<kernel>", 0}}};
  std::istringstream sourceLines(source);
  std::size_t next = 2;
  std::smatch parts;
  for (std::string line; std::getline(sourceLines, line); ++next) {
    if (line.starts_with("#line") && line.size() < 500 && std::regex_match(line, parts, mark))
      marks[next] = {parts[2], std::stoul(parts[1])};
  }
  std::string marked;
  std::istringstream logLines(log);
  for (std::string line; std::getline(logLines, line); marked += line + '\n') {
    if (!line.starts_with('<') || !std::regex_search(line, parts, place)) continue;
    const std::size_t number = std::stoul(parts[1]);
    const auto& [from, named] = *std::prev(marks.upper_bound(number));
    line = fmt::format("{}:{}{}", named.first, named.second + number - from, parts.suffix().str());
  }
  return marked;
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
