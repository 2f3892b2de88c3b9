#include "core/trace/lines/owners.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <optional>

#include "core/trace/lines/origin.hpp"

namespace clferry::trace {
namespace {

using Words = std::initializer_list<std::string_view>;

struct Alias {
  std::string_view start;  ///< Of a package's name, or of a file's after "lib".
  std::string_view library;
};

constexpr std::array aliases{
    Alias{"cv2", "opencv"},      Alias{"opencv", "opencv"},     Alias{"pyclblast", "clblast"},
    Alias{"clblast", "clblast"}, Alias{"avcodec", "ffmpeg"},    Alias{"avdevice", "ffmpeg"},
    Alias{"avfilter", "ffmpeg"}, Alias{"avformat", "ffmpeg"},   Alias{"avutil", "ffmpeg"},
    Alias{"swscale", "ffmpeg"},  Alias{"swresample", "ffmpeg"},
};

bool startsWithAny(std::string_view text, Words starts) {
  return std::ranges::any_of(starts, [&](auto start) { return text.starts_with(start); });
}

/// "pyFAI/opencl/azim.py" gives "pyfai".
std::string firstWordOf(std::string_view name) {
  std::string word(name.substr(0, name.find_first_of("/.-")));
  for (char& c : word) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return word;
}

std::optional<std::string> aliasOf(std::string_view word) {
  const auto* found = std::ranges::find_if(
      aliases, [&](const Alias& each) { return word.starts_with(each.start); });
  return found == aliases.end() ? std::nullopt : std::optional<std::string>(found->library);
}

std::optional<std::string> packageOf(std::string_view path) {
  for (const std::string_view folder : {"/site-packages/", "/dist-packages/"}) {
    const std::size_t at = path.rfind(folder);
    if (at == std::string_view::npos) continue;
    const std::string_view within = path.substr(at + folder.size());
    if (within == "pyopencl/array.py") return "pyopencl.array";
    const std::string word = firstWordOf(within);
    return aliasOf(word).value_or(word);
  }
  return std::nullopt;
}

/// The rest of a path in Python's own library.
std::optional<std::string_view> withinPython(std::string_view path) {
  for (const std::string_view folder : {"/lib/python3.", "/lib64/python3."}) {
    if (const std::size_t at = path.rfind(folder); at != std::string_view::npos)
      return path.substr(path.find('/', at + folder.size()) + 1);
  }
  return std::nullopt;
}

}  // namespace

Owner ownerOfScript(std::string_view path) {
  if (auto package = packageOf(path)) return {Owner::Is::library, std::move(*package)};
  if (const auto own = withinPython(path)) {
    const bool waits = startsWithAny(
        *own, {"threading.py", "queue.py", "subprocess.py", "concurrent/", "multiprocessing/"});
    return {waits ? Owner::Is::waiting : Owner::Is::system};
  }
  const bool typed = startsWithAny(path, {"<stdin", "<python-input", "<ipython-input"});
  return {typed || !(path.empty() || path.starts_with('<')) ? Owner::Is::program
                                                            : Owner::Is::system};
}

Owner ownerOfModule(std::string_view path) {
  const std::string file = fileNameIn(path);
  if (startsWithAny(file, {"python", "libpython"})) return {Owner::Is::interpreter};
  if (path.empty() || path.starts_with('[')) return {};
  if (file.find(".so") == std::string_view::npos) return {Owner::Is::program};
  const std::string word = firstWordOf(file.substr(file.starts_with("lib") ? 3 : 0));
  const Words ofSystem{"c",     "m",    "ld",  "dl",  "rt",     "pthread", "stdc++", "c++",
                       "gcc_s", "gomp", "omp", "ffi", "opencl", "clferry", "asan",   "tsan"};
  if (std::ranges::count(ofSystem, word) > 0) return {};
  if (auto known = aliasOf(word)) return {Owner::Is::library, std::move(*known)};
  if (auto package = packageOf(path)) return {Owner::Is::library, std::move(*package)};
  return withinPython(path) ? Owner() : Owner{Owner::Is::library, word};
}

bool isInstalled(std::string_view module) {
  const Owner owner = ownerOfModule(module);
  if (owner.is != Owner::Is::library) return owner.is != Owner::Is::program;
  return startsWithAny(module, {"/usr/lib", "/lib/", "/lib64/"}) || packageOf(module) ||
         std::ranges::count(aliases, owner.library, &Alias::library) > 0;
}

}  // namespace clferry::trace
