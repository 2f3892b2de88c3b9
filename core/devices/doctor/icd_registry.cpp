#include "core/devices/doctor/icd_registry.hpp"

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>

namespace clferry {
namespace {

namespace fs = std::filesystem;
using namespace doctor;

bool isFolder(const fs::path& path) {
  std::error_code unknown;
  return fs::is_directory(path, unknown);
}

/// Up to `most` bytes. Reading anything but a plain file could wait for ever.
std::optional<std::string> beginningOf(const fs::path& path, std::uintmax_t most) {
  std::error_code notPlain;
  const std::uintmax_t size = fs::file_size(path, notPlain);
  if (notPlain) return std::nullopt;
  std::string bytes(std::min(size, most), '\0');
  if (!std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
    return std::nullopt;
  }
  return bytes;
}

/// A loader from conda, for one, was built with a folder under its own prefix.
std::string folderBuiltInto(const std::string& binary) {
  constexpr std::string_view ending = "/OpenCL/vendors";
  if (const auto at = binary.find(ending); at != std::string::npos) {
    const auto start = binary.rfind('\0', at) + 1;
    if (binary[start] == '/') return binary.substr(start, at + ending.size() - start);
  }
  return "/etc/OpenCL/vendors";
}

Driver readIcdFile(const fs::path& path, LoaderKind kind) {
  Driver driver{.icdFile = path.string(), .entry = Entry::unreadable};
  auto text = beginningOf(path, 4096);
  if (!text) return driver;
  // ocl-icd takes the first line, and the Khronos loader all but a last line feed.
  if (kind != LoaderKind::khronos) text = text->substr(0, text->find('\n'));
  if (text->ends_with('\n')) text->pop_back();
  constexpr std::string_view byteOrderMark = "\xef\xbb\xbf";
  std::istringstream lines(
      text->substr(text->starts_with(byteOrderMark) ? byteOrderMark.size() : 0));
  std::getline(lines >> std::ws, driver.library);
  driver.library.erase(driver.library.find_last_not_of(" \t\r") + 1);
  driver.entry = driver.library == *text ? Entry::sound : Entry::untidy;
  if (driver.library.empty()) driver.entry = Entry::empty;
  return driver;
}

std::vector<Driver> readIcdFolder(const fs::path& folder, LoaderKind kind) {
  std::error_code unreadable;
  const std::set<fs::path> files(fs::directory_iterator(folder, unreadable), {});
  std::vector<Driver> drivers;
  for (const fs::path& file : files) {
    if (file.extension() == ".icd" && fs::exists(file, unreadable))
      drivers.push_back(readIcdFile(file, kind));
  }
  return drivers;
}

const Variable* obeyedVariable(const Loader& loader, std::string_view variable) {
  const auto found = std::ranges::find(loader.variables, variable, &Variable::name);
  return found != loader.variables.end() && found->obeyed ? &*found : nullptr;
}

std::vector<Driver> driversIn(const Variable& variable, const Loader& loader) {
  if (variable.name == filenamesVariable) {
    std::vector<Driver> drivers;
    std::istringstream list(variable.value);
    for (std::string library; std::getline(list, library, ':');) {
      if (!library.empty()) drivers.push_back({.library = library});
    }
    return drivers;
  }
  const fs::path path = variable.value;
  if (variable.name == vendorPathVariable || path.empty() || isFolder(path)) {
    return readIcdFolder(path, loader.kind);
  }
  if (path.extension() != ".icd") return {{.library = variable.value}};
  // A bare name is first looked for among the others.
  const Variable* vendorPath = obeyedVariable(loader, vendorPathVariable);
  const fs::path among = (vendorPath != nullptr ? vendorPath->value : loader.systemFolder) / path;
  std::error_code unknown;
  if (!path.has_parent_path() && fs::exists(among, unknown))
    return {readIcdFile(among, loader.kind)};
  if (!fs::exists(path, unknown)) return {};
  return {readIcdFile(path, loader.kind)};
}

/// The variable that takes the place of the loader's own folder, or null.
const Variable* overrideOf(const Loader& loader) {
  const Variable* vendors = obeyedVariable(loader, vendorsVariable);
  return vendors != nullptr ? vendors : obeyedVariable(loader, vendorPathVariable);
}

Standing standingUnder(const Variable& variable, const Loader& loader) {
  if (!variable.obeyed) return Standing::unregistered;
  if (variable.name == filenamesVariable) return Standing::registered;
  if (&variable != overrideOf(loader)) return Standing::hidden;
  // The Khronos loader takes it for a folder, whatever it names.
  const bool understood = loader.kind != LoaderKind::khronos || isFolder(variable.value);
  return understood ? Standing::registered : Standing::unregistered;
}

}  // namespace

Loader describeLoader(const Loading& loading) {
  // To ask a loader about itself would make it load every driver. But one that reads a variable has
  // the variable's name in its file, whatever its maker and version.
  const std::string binary = beginningOf(loading.file, 64U << 20).value_or("");
  const auto reads = [&](const char* variable) {
    return binary.find(variable) != std::string::npos;
  };
  Loader loader{.loading = loading, .systemFolder = folderBuiltInto(binary)};
  if (reads(filenamesVariable)) loader.kind = LoaderKind::khronos;
  if (reads("OCL_ICD_ASSUME_ICD_EXTENSION")) loader.kind = LoaderKind::oclIcd;
  for (const char* variable : {vendorsVariable, vendorPathVariable, filenamesVariable}) {
    const char* value = std::getenv(variable);
    if (value == nullptr || (*value == '\0' && loader.kind != LoaderKind::khronos)) continue;
    loader.variables.push_back({variable, value, binary.empty() || reads(variable)});
  }
  if (const Variable* chosen = overrideOf(loader); chosen == nullptr) {
    loader.folder = loader.systemFolder;
  } else if (isFolder(chosen->value)) {
    loader.folder = fs::absolute(chosen->value).string();
  }
  return loader;
}

std::vector<Driver> namedDrivers(const Loader& loader) {
  std::vector<Driver> drivers;
  for (const Variable& variable : loader.variables) {
    for (Driver& driver : driversIn(variable, loader)) {
      driver.standing = standingUnder(variable, loader);
      driver.variable = variable.name;
      if (!driver.icdFile.empty()) driver.icdFile = fs::absolute(driver.icdFile).string();
      drivers.push_back(std::move(driver));
    }
  }
  for (Driver& driver : readIcdFolder(loader.systemFolder, loader.kind)) {
    if (overrideOf(loader) != nullptr) driver.standing = Standing::hidden;
    drivers.push_back(std::move(driver));
  }
  return drivers;
}

}  // namespace clferry
