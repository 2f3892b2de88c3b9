#include "core/trace/words.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/storage/printable.hpp"

namespace clferry::trace {
namespace {

std::string describeSides(const auto& sides) {
  return fmt::format("{}", fmt::join(sides.begin(), std::ranges::find(sides, 0U), "×"));
}

}  // namespace

std::string_view nameIn(const Trace& trace, std::uint32_t place) {
  return place == 0 ? std::string_view("(unknown)") : trace.names.at(place);
}

std::string describeLaunch(const Call& call) {
  if (call.action == Action::replay) return "a command buffer";
  if (call.range[0] == 0) return "no range";
  return describeSides(call.range) + (call.group[0] == 0
                                          ? " in the driver's groups"
                                          : " in groups of " + describeSides(call.group));
}

std::string_view describe(HostMemory memory) {
  return names("", "ordinary memory", "pinned memory", "shared virtual memory")
      .at(static_cast<std::size_t>(memory));
}

std::string commandLine(const std::vector<std::string>& words) {
  std::string line;
  for (const std::string& word : words) {
    const bool bare =
        !word.empty() && word.find_first_of(" \t\n'\"\\$`&|;<>()*?[]{}#~!") == std::string::npos;
    const std::string_view quote = bare ? "" : "'";
    line.append(line.empty() ? "" : " ").append(quote);
    for (const char c : printable(word)) line += c == '\'' ? "'\\''" : std::string(1, c);
    line.append(quote);
  }
  return line;
}

}  // namespace clferry::trace
