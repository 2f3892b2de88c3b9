#include "core/devices/doctor/opencl_setup.hpp"

#include <cerrno>
#include <span>

#include <glob.h>
#include <grp.h>
#include <pwd.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/base/system/pocl_needs.hpp"
#include "core/devices/doctor/icd_registry.hpp"

namespace clferry {
namespace {

/// Vendors' drivers, under names that the system may find.
constexpr std::array driverNames{"libnvidia-opencl.so.1", "libamdocl64.so", "libigdrcl.so",
                                 "libintelocl.so",        "libpocl.so.2",   "libRusticlOpenCL.so.1",
                                 "libMesaOpenCL.so.1"};

/// And where vendors put them outside the system's search path.
constexpr std::array driverPaths{"/usr/local/nvidia/lib64/libnvidia-opencl.so.1",
                                 "/opt/rocm/lib/libamdocl64.so",
                                 "/opt/rocm/opencl/lib/libamdocl64.so",
                                 "/opt/amdgpu-pro/lib/*/libamdocl64.so",
                                 "/usr/lib*/intel-opencl/libigdrcl.so",
                                 "/usr/lib/*/intel-opencl/libigdrcl.so",
                                 "/usr/local/lib/intel-opencl/libigdrcl.so",
                                 "/opt/intel/oneapi/compiler/latest/lib/libintelocl.so",
                                 "/opt/intel/oneapi/compiler/latest/linux/lib/x64/libintelocl.so"};

constexpr std::array nodePaths{"/dev/nvidia[0-9]*", "/dev/nvidiactl", "/dev/nvidia-uvm", "/dev/kfd",
                               "/dev/dri/renderD*"};

std::vector<std::string> filesLike(std::span<const char* const> patterns) {
  std::vector<std::string> files;
  for (const char* pattern : patterns) {
    glob_t found{};
    if (glob(pattern, 0, nullptr, &found) == 0) {
      for (const char* file : std::span(found.gl_pathv, found.gl_pathc)) files.emplace_back(file);
    }
    globfree(&found);
  }
  return files;
}

/// It is not opened, since that would wake the GPU.
doctor::DeviceNode deviceNodeAt(const std::string& path) {
  if (access(path.c_str(), R_OK | W_OK) == 0) return {path};
  doctor::DeviceNode node{path, errno == EACCES ? doctor::Access::denied : doctor::Access::blocked};
  struct stat status{};
  if (stat(path.c_str(), &status) == 0 && status.st_gid != 0 && (status.st_mode & S_IWGRP) != 0) {
    if (const group* owners = getgrgid(status.st_gid)) node.group = owners->gr_name;
  }
  return node;
}

doctor::Installers systemInstallers() {
  const auto has = [](const char* program) { return access(program, X_OK) == 0; };
  const auto by = [](const std::string& command, const char* loader, const char* pocl) {
    return doctor::Installers{command + loader, command + pocl, command + "binutils"};
  };
  if (has("/usr/bin/apt")) return by("apt install ", "ocl-icd-libopencl1", "pocl-opencl-icd");
  if (has("/usr/bin/dnf")) return by("dnf install ", "ocl-icd", "pocl");
  if (has("/usr/bin/pacman")) return by("pacman -S ", "ocl-icd", "pocl");
  if (has("/usr/bin/zypper")) return by("zypper install ", "libOpenCL1", "pocl");
  return {};
}

}  // namespace

bool saysLoaderIsMissing(std::string_view message) {
  const auto at = message.find("libraries: libOpenCL.so");
  return at != std::string_view::npos && message.find("No such file", at) != std::string_view::npos;
}

doctor::Facts readOpenClSetup(const doctor::Loading& loader) {
  doctor::Facts facts;
  facts.loader = describeLoader(loader);
  facts.drivers = namedDrivers(facts.loader);
  std::vector<std::string> libraries = filesLike(driverPaths);
  libraries.insert(libraries.begin(), driverNames.begin(), driverNames.end());
  for (const std::string& library : libraries) {
    facts.drivers.push_back({doctor::Standing::unregistered, library});
  }
  for (const std::string& path : filesLike(nodePaths)) facts.nodes.push_back(deviceNodeAt(path));
  facts.installers = systemInstallers();
  facts.unwritableCache = unwritableKernelCache();
  facts.linker = findLinker();
  const passwd* user = getpwuid(geteuid());
  facts.user = user != nullptr ? user->pw_name : std::to_string(geteuid());
  facts.root = geteuid() == 0;
  return facts;
}

}  // namespace clferry
