#include "core/devices/doctor/steps.hpp"

#include <filesystem>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/devices/doctor/drivers.hpp"

namespace clferry::doctor {
namespace {

std::string inTurn(std::vector<std::string> commands) {
  std::erase(commands, "");
  return fmt::format("{}", fmt::join(commands, " && "));
}

/// Some shells' echo would act on a backslash.
std::string printLibrary(const Driver& driver) {
  const bool plain = driver.library.find('\\') == std::string::npos;
  return (plain ? "echo " : "printf '%s\\n' ") + shellWord(driver.library);
}

/// "nvidia.icd", or "nvidia-2.icd" if that is taken.
std::string takeIcdName(const Driver& driver, std::set<std::string>& taken) {
  const std::string_view stem = vendorOf(driver).stem;
  std::string file = fmt::format("{}.icd", stem);
  for (int n = 2; !taken.insert(file).second; ++n) file = fmt::format("{}-{}.icd", stem, n);
  return file;
}

/// The loader would add the libraries in this variable to those of any folder.
std::string unsetFilenames(const Loader& loader) {
  const bool obeyed = std::ranges::any_of(loader.variables, [](const Variable& variable) {
    return variable.obeyed && variable.name == filenamesVariable;
  });
  return obeyed ? fmt::format("unset {}", filenamesVariable) : "";
}

std::string unsetOverrides(const Loader& loader) {
  const std::string variables = overridingVariables(loader);
  return variables.empty() ? "" : "unset " + variables;
}

bool inSystemFolder(const Driver& driver) {
  return !driver.icdFile.empty() && driver.variable.empty();
}

/// The loader's own folder registers all of these, and nothing that would bring them down.
bool systemFolderServes(const Facts& facts, std::span<const Driver> wanted) {
  const auto registers = [&](const Driver& driver) {
    return std::ranges::any_of(facts.drivers, [&](const Driver& each) {
      return inSystemFolder(each) && each.entry == Entry::sound && works(each) &&
             sameLibrary(each, driver);
    });
  };
  return std::ranges::all_of(wanted, registers) &&
         std::ranges::none_of(facts.drivers, [](const Driver& each) {
           return inSystemFolder(each) && isFatal(each);
         });
}

}  // namespace

std::string shellWord(std::string_view text) {
  constexpr std::string_view harmless =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+,-./:@_";
  if (!text.empty() && text.find_first_not_of(harmless) == std::string_view::npos) {
    return std::string(text);
  }
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? R"('\'')" : std::string(1, c);
  return word + "'";
}

std::string overridingVariables(const Loader& loader) {
  std::vector<std::string> overriding;
  for (const Variable& variable : loader.variables) {
    if (variable.obeyed && variable.name != filenamesVariable) overriding.push_back(variable.name);
  }
  return fmt::format("{}", fmt::join(overriding, " "));
}

std::string useOnly(const Facts& facts, std::span<const Driver> drivers) {
  std::vector<std::string> commands{"v=$(mktemp -d)"};
  std::set<std::string> taken;
  for (const Driver& driver : drivers) {
    commands.push_back(
        fmt::format(R"({} >"$v/{}")", printLibrary(driver), takeIcdName(driver, taken)));
  }
  // Older Khronos loaders need the last slash.
  commands.push_back(fmt::format(R"(export {}="$v/")", vendorsVariable));
  commands.push_back(unsetFilenames(facts.loader));
  return inTurn(std::move(commands));
}

std::string useWorkingDrivers(const Facts& facts) {
  std::vector<Driver> working;
  for (const Driver& driver : facts.drivers) {
    const auto same = [&](const Driver& other) { return sameLibrary(driver, other); };
    if (works(driver) && std::ranges::none_of(working, same)) working.push_back(driver);
  }
  if (working.empty()) return {};
  const std::string unset = unsetOverrides(facts.loader);
  if (unset.empty() || !systemFolderServes(facts, working)) return useOnly(facts, working);
  return inTurn({unset, unsetFilenames(facts.loader)});
}

// Left alone, conda's loader would look for drivers under its own prefix.
std::string fetchLoader(const Facts& facts) {
  return inTurn(
      {"v=$(mktemp -d)", R"(conda create -y -p "$v/env" -c conda-forge ocl-icd)",
       R"(ln -s "$v/env/lib/libOpenCL.so.1" "$v")",
       R"(export LD_LIBRARY_PATH="$v${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}")",
       fmt::format("export {}={}", vendorPathVariable, shellWord(facts.loader.systemFolder))});
}

std::string fetchPocl(const Facts& facts) {
  return inTurn({"conda create -y -p ~/pocl -c conda-forge pocl-cpu",
                 fmt::format("export {}=~/pocl/etc/OpenCL/vendors/", vendorsVariable),
                 unsetFilenames(facts.loader)});
}

std::string asRoot(const Facts& facts, const std::string& command) {
  return facts.root || command.empty() ? command : "sudo " + command;
}

std::string registerDriver(const Facts& facts, const Driver& driver) {
  if (facts.loader.folder.empty()) return {};
  const std::filesystem::path folder = facts.loader.folder;
  std::set<std::string> taken;
  for (const Driver& each : facts.drivers) {
    if (each.standing != Standing::registered) continue;
    taken.insert(std::filesystem::path(each.icdFile).filename().string());
  }
  Driver added = driver;
  added.icdFile = (folder / takeIcdName(driver, taken)).string();
  return inTurn(
      {asRoot(facts, "mkdir -p " + shellWord(folder.string())), rewriteEntry(facts, added)});
}

std::string rewriteEntry(const Facts& facts, const Driver& driver) {
  return printLibrary(driver) + " | " + asRoot(facts, "tee " + shellWord(driver.icdFile));
}

std::string setAside(const Facts& facts, const Driver& driver) {
  if (driver.icdFile.empty()) return {};
  return asRoot(facts,
                "mv " + shellWord(driver.icdFile) + " " + shellWord(driver.icdFile + ".off"));
}

std::string installPocl(const Facts& facts) {
  if (facts.installers.pocl.empty()) return {};
  std::vector<std::string> commands{asRoot(facts, facts.installers.pocl)};
  for (const Driver& driver : facts.drivers) {
    if (inSystemFolder(driver) && isFatal(driver)) commands.push_back(setAside(facts, driver));
  }
  commands.push_back(unsetOverrides(facts.loader));
  commands.push_back(unsetFilenames(facts.loader));
  return inTurn(std::move(commands));
}

}  // namespace clferry::doctor
