#include "core/trace/layer/common/hashes.hpp"

#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>

#include "core/user_kernel/description/includes.hpp"

namespace clferry::layer {

std::uint64_t hashWith(std::uint64_t before, std::span<const std::byte> more) {
  const void* start = more.data();
  return mixed(before + 1,
               std::hash<std::string_view>()({static_cast<const char*>(start), more.size()}));
}

// Which conditions hold, and which of two files of one name a driver takes, is not known. So all
// of them count, and two builds are alike only if they are so in every case.
std::uint64_t hashOfHeaders(const std::string& source, const std::string& options) {
  using Path = std::filesystem::path;
  std::vector<Path> folders = user::includeFolders(options);
  folders.emplace(folders.begin(), ".");
  std::vector<std::pair<std::string, Path>> unread{{source, "."}};
  std::set<Path> seen;
  std::uint64_t hash = 1;
  while (!unread.empty()) {
    std::istringstream lines(unread.back().first);
    folders.push_back(unread.back().second);
    unread.pop_back();
    for (std::string line; std::getline(lines, line);) {
      const auto rest = user::afterDirective("include", line);
      if (!rest) continue;
      if (!rest->starts_with('"') && !rest->starts_with('<')) return 0;
      const Path name = rest->substr(1, rest->find_first_of("\">", 1) - 1);
      for (const Path& folder : folders) {
        std::error_code missing;
        const Path file = std::filesystem::canonical(folder / name, missing);
        if (!std::filesystem::is_regular_file(file, missing) || !seen.insert(file).second) continue;
        std::ostringstream text;
        text << std::ifstream(file).rdbuf();
        hash = hashWith(hash, unread.emplace_back(text.str(), file.parent_path()).first);
      }
    }
    folders.pop_back();
  }
  return hash;
}

std::uint64_t hashOfBuild(const std::string& source, const std::string& options) {
  const auto holds = [](const std::string& text, const char* word) {
    return text.find(word) != std::string::npos;
  };
  // These make a build depend on more than the files that are followed here.
  if (holds(source, "__TIME") || holds(source, "__DATE__") || holds(source, "__has_include") ||
      holds(options, "-include"))
    return 0;
  const std::uint64_t headers = hashOfHeaders(source, options);
  return headers == 0 ? 0 : hashWith(hashWith(headers, source), options);
}

}  // namespace clferry::layer
