#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/base/device.hpp"
#include "core/base/system/pocl_needs.hpp"

// What the doctor finds on a computer, before any of it is judged.
namespace clferry::doctor {

/// The variables that tell a loader where the drivers are.
inline constexpr const char* vendorsVariable = "OCL_ICD_VENDORS";
inline constexpr const char* vendorPathVariable = "OPENCL_VENDOR_PATH";
inline constexpr const char* filenamesVariable = "OCL_ICD_FILENAMES";

/// A worker's answer when it is asked to load a library.
struct Loading {
  std::string file{};    ///< With links followed. Empty if it was not loaded.
  std::string reason{};  ///< Why not.
  bool missing = false;
};

/// One of those variables that is set.
struct Variable {
  std::string name;
  std::string value;
  bool obeyed = true;
};

enum class LoaderKind : std::uint8_t { unknown, oclIcd, khronos };
constexpr auto namesOf(LoaderKind) { return names("unknown", "ocl-icd", "Khronos"); }

/// The library that the worker calls, and that passes its calls on to the drivers.
struct Loader {
  Loading loading{};
  LoaderKind kind = LoaderKind::unknown;
  std::string systemFolder{};  ///< Where it looks for .icd files unless a variable says otherwise.
  std::string folder{};        ///< Where it looks now. Empty if a variable names no folder.
  std::vector<Variable> variables{};
};

/// A hidden driver would be registered, if a variable did not send the loader elsewhere.
enum class Standing : std::uint8_t { registered, hidden, unregistered };
constexpr auto namesOf(Standing) { return names("registered", "hidden", "unregistered"); }

/// Loaders take an .icd file to the letter, so a space or a Windows line end spoils the name.
enum class Entry : std::uint8_t { sound, untidy, empty, unreadable };
constexpr auto namesOf(Entry) { return names("sound", "untidy", "empty", "unreadable"); }

enum class Health : std::uint8_t {
  untried,
  missing,
  unloadable,
  crashes,
  hangs,
  noPlatform,
  noDevice,
  works
};
constexpr auto namesOf(Health) {
  return names("untried", "missing", "unloadable", "crashes", "hangs", "no-platform", "no-device",
               "works");
}

/// What came of a library as the only driver of a worker.
struct Probe {
  Health health = Health::untried;
  std::string file{};  ///< With links followed, if it got that far.
  std::string reason{};
  Inventory inventory{};
};

/// A library that an .icd file or a variable names, or that a vendor is known to install.
struct Driver {
  Standing standing = Standing::registered;
  std::string library{};
  std::string icdFile{};   ///< The file that names it, if one does.
  std::string variable{};  ///< The variable that leads to it, if one does.
  Entry entry = Entry::sound;
  Probe probe{};
};

/// Denied by the file's permissions, or blocked by a container's or a job's rules.
enum class Access : std::uint8_t { allowed, denied, blocked };
constexpr auto namesOf(Access) { return names("allowed", "denied", "blocked"); }

/// A file through which a driver reaches a GPU.
struct DeviceNode {
  std::string path;
  Access access = Access::allowed;
  std::string group{};  ///< One whose members may open it, other than root's.
};

/// The commands with which root installs packages on this system. Empty if they are not known.
struct Installers {
  std::string loader{};
  std::string pocl{};
  std::string linker{};
};

struct Facts {
  Loader loader{};
  std::vector<Driver> drivers{};
  std::vector<DeviceNode> nodes{};
  Inventory together{};  ///< What a worker finds with all of the registered drivers, as in a run.
  Installers installers{};
  std::string user{};
  bool root = false;
  std::string obstacle{};  ///< Why a driver could not be tried, although the worker runs.
  /// By the index of a device in `together`: why a kernel was not built and run on it.
  std::map<std::size_t, std::string> kernelFailures{};
  std::optional<KernelCache> unwritableCache{};
  Linker linker{};
};

}  // namespace clferry::doctor
