#pragma once

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "core/base/errors.hpp"
#include "core/base/limits.hpp"

// A driver's cache does not notice that an included file has changed, and neither a run file, a
// capture nor generated code could find it. So its text takes the place of the #include. This is
// all in a header, since the layer links no library.
namespace clferry::user {

/// A file's name without what could be mistaken in a #line or in a log.
inline std::string nameInLog(std::string fileName) {
  const auto unsafe = [](unsigned char letter) {
    return letter > 127 ||
           (std::isalnum(letter) == 0 &&
            std::string_view(" .+-").find(static_cast<char>(letter)) == std::string::npos);
  };
  std::ranges::replace_if(fileName, unsafe, '_');
  return fileName;
}

struct SplitOptions {
  std::vector<std::string> values;
  std::string others;
};

/// Takes the values of a flag such as -I or -D out of a compiler's options. Quotes stay.
inline SplitOptions splitOptions(std::string_view options, std::string_view flag) {
  SplitOptions split;
  for (bool wanted = false; !options.empty();) {
    std::size_t end = 0;
    for (bool quoted = false; end < options.size(); ++end) {
      if (!quoted && std::isspace(static_cast<unsigned char>(options[end])) != 0) break;
      quoted = quoted != (options[end] == '"');
    }
    std::string_view word = options.substr(0, end);
    options.remove_prefix(std::min(end + 1, options.size()));
    if (!wanted && word.starts_with(flag)) {
      wanted = true;
      word.remove_prefix(flag.size());
    }
    if (word.empty()) continue;
    if (std::exchange(wanted, false)) {
      split.values.emplace_back(word);
    } else {
      split.others.append(split.others.empty() ? "" : " ").append(word);
    }
  }
  return split;
}

inline std::vector<std::filesystem::path> includeFolders(std::string_view options) {
  std::vector<std::filesystem::path> folders;
  for (std::string& folder : splitOptions(options, "-I").values) {
    std::erase(folder, '"');
    folders.emplace_back(folder);
  }
  return folders;
}

/// What follows the word in a line such as "# include". Nothing for any other line.
inline std::optional<std::string_view> afterDirective(std::string_view word,
                                                      std::string_view line) {
  const auto take = [&](std::string_view part) {
    if (!line.starts_with(part)) return false;
    line.remove_prefix(std::min(line.find_first_not_of(" \t", part.size()), line.size()));
    return true;
  };
  return take("") && take("#") && take(word) ? std::optional(line) : std::nullopt;
}

class Includer {
 public:
  using Path = std::filesystem::path;
  using Read = std::function<std::string(const Path&)>;

  Includer(std::vector<Path> folders, Read read)
      : folders_(std::move(folders)), read_(std::move(read)) {}

  /// A header that is no file. It comes before all folders.
  void give(const Path& name, std::string text) { texts_[givenFolder / name] = std::move(text); }

  /// The text of the file at `path`, with the files that it includes, and with #line marks that
  /// name each. Once only. Throws InputError past the limits.
  std::string whole(const std::string& text, const Path& path) {
    append(text, path);
    return std::move(source_);
  }

 private:
  static constexpr const char* givenFolder = "<given>";

  /// Whether a comment is open at the end of the line.
  static bool endsInComment(std::string_view line, bool open) {
    for (; !line.empty() && (open || !line.starts_with("//")); line.remove_prefix(1)) {
      if (!line.starts_with(open ? "*/" : "/*")) continue;
      open = !open;
      line.remove_prefix(1);
    }
    return open;
  }

  static Path identityOf(const Path& path) {
    std::error_code missing;
    const Path found = canonical(path, missing);
    return missing ? path.lexically_normal() : found;
  }

  /// Empty if the line includes no file that can be found.
  [[nodiscard]] Path includedBy(std::string_view line, const Path& own) const {
    const std::string_view rest = afterDirective("include", line).value_or("");
    if (!rest.starts_with('"') && !rest.starts_with('<')) return {};
    const Path name = rest.substr(1, rest.find_first_of("\">", 1) - 1);
    if (texts_.contains(givenFolder / name)) return givenFolder / name;
    std::vector folders = folders_;
    if (rest.starts_with('"')) folders.insert(folders.begin(), own.parent_path());
    for (std::error_code ignored; const Path& folder : folders) {
      if (is_regular_file(folder / name, ignored)) return folder / name;
    }
    return {};
  }

  void mark(std::size_t line, const Path& path) {
    source_ += "#line " + std::to_string(line) + " \"" + nameInLog(path.filename()) + "\"\n";
  }

  // NOLINTBEGIN(misc-no-recursion): files nest, up to `deepest`.
  void append(const std::string& text, const Path& path) {
    const Path identity = identityOf(path);
    closed_.insert(identity);
    mark(1, path);
    bool once = false;
    bool commented = false;
    std::istringstream lines(text);
    std::size_t next = 2;
    for (std::string line; std::getline(lines, line); ++next) {
      const bool code = !std::exchange(commented, endsInComment(line, commented));
      if (code && !once && afterDirective("pragma", line).value_or("").starts_with("once")) {
        // Sources that were linked are joined, and each may have this header.
        const std::string guard = "clferry_once_" + std::to_string(std::hash<std::string>()(text));
        source_.append("#ifndef ").append(guard).append("\n#define ").append(guard) += '\n';
        mark(next, path);
        once = true;
      } else if (const Path included = code ? includedBy(line, path) : Path(); included.empty()) {
        source_ += line + '\n';
      } else {
        include(included);
        mark(commented ? next - 1 : next, path);
        if (commented) source_ += "/*\n";
      }
    }
    if (once) source_ += "#endif\n";
    if (!once) closed_.erase(identity);
  }

  void include(const Path& path) {
    constexpr std::size_t deepest = 200;
    constexpr std::size_t most = 5'000;
    if (closed_.contains(identityOf(path))) return;
    if (!texts_.contains(path)) texts_[path] = read_(path);
    if (++inclusions_ > most || ++depth_ > deepest ||
        source_.size() + texts_[path].size() > limits::kernelFileBytes) {
      throw InputError("with '" + path.string() +
                       "', the source is over the limit of 5,000 inclusions, 200 deep, and " +
                       std::to_string(limits::kernelFileBytes >> 20) +
                       " MiB in all; begin each header with #pragma once");
    }
    append(texts_[path], path);
    --depth_;
  }
  // NOLINTEND(misc-no-recursion)

  std::vector<Path> folders_;
  Read read_;
  std::map<Path, std::string> texts_;
  std::set<Path> closed_;  ///< Those that are being read, and those that have said #pragma once.
  std::size_t inclusions_ = 0;
  std::size_t depth_ = 0;
  std::string source_;
};

}  // namespace clferry::user
