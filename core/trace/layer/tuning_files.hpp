#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <optional>
#include <ranges>
#include <string>
#include <tuple>
#include <vector>

// What clferry, the layer and the worker hand each other about tuned launches. The files lie in a
// temporary folder and are read by the build that wrote them, so they have no version.
namespace clferry::trace::tuning {

/// Names the folder. It holds `entriesFile`, and for `clferry tune` one of the next two.
inline constexpr const char* folderVariable = "CLFERRY_TUNED";
inline constexpr const char* entriesFile = "entries";
/// The names of kernels. The first launch of each Subject is saved as NUMBER.launch, and
/// NUMBER.varies gets a line with the place of each argument that a later launch gives otherwise.
inline constexpr const char* wantedFile = "wanted";
/// The program's own launches run, and their changed twins on copies. Each adds a line with its
/// entry's place and one of the three words.
inline constexpr const char* checksFile = "checks";
inline constexpr const char *same = "same", *differs = "differs", *unchecked = "unchecked";

using Sizes = std::vector<std::size_t>;

struct Shape {
  Sizes range{};
  Sizes group{};  ///< Empty where the driver chooses.

  bool operator==(const Shape&) const = default;
  static auto fields(auto& self) { return std::tie(self.range, self.group); }
};

/// Launches that are alike but for their arguments.
struct Subject {
  std::string kernel{};
  std::uint64_t code =
      0;  ///< A hash of the source and its headers, or the binary, and the options.
  std::string device{};
  std::string driver{};
  Sizes offset{};
  Shape shape{};

  bool operator==(const Subject&) const = default;
  static auto fields(auto& self) {
    return std::tie(self.kernel, self.code, self.device, self.driver, self.offset, self.shape);
  }
};

struct Assumption {
  std::uint32_t argument = 0;
  std::string bytes{};

  static auto fields(auto& self) { return std::tie(self.argument, self.bytes); }
};

/// What is launched instead.
struct Change {
  std::string words{};
  Shape shape{};
  std::string before{};  ///< Goes in front of the source.
  std::string after{};   ///< Follows it, and defines `wrapperKernel`.

  [[nodiscard]] bool rewrites() const { return !before.empty() || !after.empty(); }
  [[nodiscard]] std::string around(const std::string& source) const {
    return before + '\n' + source + '\n' + after;
  }
  static auto fields(auto& self) {
    return std::tie(self.words, self.shape, self.before, self.after);
  }
};
inline constexpr const char* wrapperKernel = "clferry_tuned";

struct Entry {
  Subject subject{};
  std::vector<Assumption> assumptions{};
  Change change{};

  static auto fields(auto& self) { return std::tie(self.subject, self.assumptions, self.change); }
};

struct SavedArgument {
  enum class Is : std::uint8_t { value, room, buffer, earlierBuffer };

  Is is = Is::value;
  std::size_t number = 0;  ///< The bytes of room, or the place of the argument with that buffer.
  std::string bytes{};

  static auto fields(auto& self) { return std::tie(self.is, self.number, self.bytes); }
};

struct SavedLaunch {
  Subject subject{};
  std::string problem{};  ///< Why the rest is missing.
  std::string source{};
  std::string binary{};  ///< Where the program gave no source.
  std::string options{};
  std::vector<SavedArgument> arguments{};

  static auto fields(auto& self) {
    return std::tie(self.subject, self.problem, self.source, self.binary, self.options,
                    self.arguments);
  }
};

/// How far the worker has come with a launch, in NUMBER.search. A change may crash it, so it saves
/// this before each, and a new worker goes on with the next.
struct Progress {
  Subject subject{};
  std::uint32_t tried = 0;
  std::vector<Change> right{};
  bool finished = false;
  std::string whyNone{};
  std::vector<Entry> winner{};  ///< One, or none.
  // The times of its rounds, in turns, in ms.
  std::vector<double> asWritten{};
  std::vector<double> changed{};

  static auto fields(auto& self) {
    return std::tie(self.subject, self.tried, self.right, self.finished, self.whyNone, self.winner,
                    self.asWritten, self.changed);
  }
};

/// Writes the value, or with a stream for input reads it.
template <class Stream, class T>
void convey(Stream& stream, T& value) {
  constexpr bool reads = !std::is_const_v<T>;
  const auto conveyBytes = [&](auto* start, std::size_t count) {
    using Letter = std::conditional_t<reads, char, const char>;
    auto* letters = reinterpret_cast<Letter*>(start);  // NOLINT(*-reinterpret-cast)
    if constexpr (reads) {
      stream.read(letters, static_cast<std::streamsize>(count));
    } else {
      stream.write(letters, static_cast<std::streamsize>(count));
    }
  };
  if constexpr (std::is_scalar_v<T>) {
    conveyBytes(&value, sizeof value);
  } else if constexpr (std::ranges::range<T>) {
    std::conditional_t<reads, std::size_t, const std::size_t> count = value.size();
    convey(stream, count);
    if constexpr (reads) value.resize(stream ? count : 0);
    if constexpr (std::is_scalar_v<std::ranges::range_value_t<T>>) {
      conveyBytes(value.data(), value.size() * sizeof value[0]);
    } else {
      for (auto& each : value) convey(stream, each);
    }
  } else {
    std::apply([&](auto&... field) { (convey(stream, field), ...); }, T::fields(value));
  }
}

/// Whole or not at all.
template <class T>
bool save(const std::filesystem::path& path, const T& value) {
  const std::filesystem::path part = path.string() + ".part";
  std::ofstream file(part, std::ios::binary);
  convey(file, value);
  file.close();
  std::error_code error;
  if (file) std::filesystem::rename(part, path, error);
  return file && !error;
}

template <class T>
std::optional<T> load(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  T value;
  convey(file, value);
  return file ? std::optional(std::move(value)) : std::nullopt;
}

}  // namespace clferry::trace::tuning
