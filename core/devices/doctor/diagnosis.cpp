#include "core/devices/doctor/diagnosis.hpp"

#include <iterator>
#include <map>
#include <optional>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/devices/doctor/device_problems.hpp"
#include "core/devices/doctor/drivers.hpp"
#include "core/devices/doctor/steps.hpp"

namespace clferry::doctor {
namespace {

Problem loaderProblem(const Facts& facts) {
  const Loading& loading = facts.loader.loading;
  if (!loading.missing) {
    return {Ailment::noWorker, loading.reason,
            "Mend or remove the file that this names, or install clferry again."};
  }
  return {Ailment::noLoader, "the OpenCL loader is not installed, so no driver can be used",
          "Install ocl-icd, or use clferry's relocatable archive, which carries it. Then check "
          "again, so that the drivers are tried.",
          asRoot(facts, facts.installers.loader), fetchLoader(facts)};
}

std::optional<Problem> entryProblem(const Facts& facts, const Driver& driver) {
  Problem problem{.kind = Ailment::badEntry, .withoutRoot = useWorkingDrivers(facts)};
  if (driver.entry == Entry::unreadable) {
    problem.cause = fmt::format("the file {} cannot be read", driver.icdFile);
    problem.asRoot = asRoot(facts, "chmod a+r " + shellWord(driver.icdFile));
  } else if (driver.entry == Entry::empty) {
    problem.cause = fmt::format("the file {} names no library", driver.icdFile);
    problem.asRoot = setAside(facts, driver);
  } else if (driver.entry == Entry::untidy && works(driver)) {
    problem.cause = fmt::format(
        "the loader cannot find {}, since {} has stray characters, such as a Windows line end",
        titleOf(driver), driver.icdFile);
    problem.asRoot = rewriteEntry(facts, driver);
  } else {
    return std::nullopt;
  }
  return problem;
}

std::optional<Problem> registeredProblem(const Facts& facts, const Driver& driver) {
  if (auto problem = entryProblem(facts, driver)) return problem;
  const Health health = driver.probe.health;
  if (health == Health::works || health == Health::untried) return std::nullopt;
  Problem problem{
      Ailment::brokenDriver,
      fmt::format("{}, which {} names, {}", titleOf(driver), sourceOf(driver), healthOf(driver)),
      "Install it again, with the libraries that it needs."};
  std::string_view otherwise = " Or else do without it.";
  if (isFatal(driver)) {
    problem.kind = Ailment::fatalDriver;
    problem.advice = "Update it, or install it again.";
    otherwise = " Until then, set it aside, since it takes the other drivers down with it.";
  } else if (health == Health::noPlatform ||
             (health == Health::noDevice && driver.probe.inventory.problems.empty())) {
    problem.kind = Ailment::idleDriver;
    problem.advice = vendorOf(driver).whenIdle;
    otherwise = " If it is not needed, it does no harm, and can be set aside.";
  } else if (driver.icdFile.empty()) {
    problem.advice = "Correct the variable.";
  }
  // To set a driver aside mends nothing, unless another one works.
  if (std::ranges::any_of(facts.drivers, works)) {
    problem.advice += otherwise;
    problem.asRoot = setAside(facts, driver);
    problem.withoutRoot = useWorkingDrivers(facts);
  }
  return problem;
}

std::optional<Problem> unusedProblem(const Facts& facts, const Driver& driver) {
  if (works(driver) && !hasUsableDevice(driver.probe.inventory)) return std::nullopt;
  if (driver.standing == Standing::hidden) {
    if (!works(driver)) return std::nullopt;
    return Problem{
        Ailment::hiddenDriver,
        fmt::format("the setting of {} hides {}, which {} names", overridingVariables(facts.loader),
                    titleOf(driver), sourceOf(driver)),
        "", "", useWorkingDrivers(facts)};
  }
  const std::string cause = titleOf(driver) + " is installed but not registered";
  if (!works(driver)) {
    const bool idle = !isFatal(driver) && driver.probe.health != Health::unloadable;
    return Problem{idle ? Ailment::idleDriver : Ailment::brokenDriver,
                   cause + ", and it " + healthOf(driver),
                   fmt::format("Registering it would not help yet. {}",
                               idle ? vendorOf(driver).whenIdle : "Install it again.")};
  }
  return Problem{Ailment::unregisteredDriver, cause,
                 driver.variable.empty()
                     ? ""
                     : driver.variable + " names it, but this loader does not obey that setting.",
                 registerDriver(facts, driver), useWorkingDrivers(facts)};
}

/// One problem for all of the nodes that one step opens.
void addNodeProblems(const Facts& facts, std::vector<Problem>& problems) {
  const bool hasGpu =
      std::ranges::count(facts.together.devices, DeviceType::gpu, &DeviceInfo::type) > 0;
  std::map<std::pair<Access, std::string>, std::vector<std::string>> closed;
  for (const DeviceNode& node : facts.nodes) {
    if (node.access == Access::denied)
      closed[{node.access, node.group}].push_back(shellWord(node.path));
    // A shared server blocks the GPUs that it has given to others.
    if (node.access == Access::blocked && !hasGpu) closed[{node.access, ""}].push_back(node.path);
  }
  for (const auto& [key, paths] : closed) {
    const auto& [access, group] = key;
    Problem problem{
        Ailment::closedNode,
        fmt::format("the user {} may not open the GPU's {}", facts.user, fmt::join(paths, ", ")),
        "Only root can mend this."};
    if (access == Access::blocked) {
      problem.advice =
          "The container or the batch job has not been given this GPU. Ask for it when you start "
          "one.";
    } else if (group.empty()) {
      problem.asRoot =
          asRoot(facts, fmt::format("setfacl -m {} {}", shellWord("u:" + facts.user + ":rw"),
                                    fmt::join(paths, " ")));
    } else {
      problem.advice += " Log in again afterwards.";
      problem.asRoot =
          asRoot(facts, fmt::format("usermod -aG {} {}", shellWord(group), shellWord(facts.user)));
    }
    problems.push_back(std::move(problem));
  }
}

std::optional<Problem> driverProblem(const Facts& facts, const Driver& driver) {
  if (facts.unwritableCache && vendorOf(driver).name == "PoCL" &&
      (driver.probe.health == Health::noDevice || driver.probe.health == Health::crashes)) {
    return cacheProblem(facts);
  }
  return driver.standing == Standing::registered ? registeredProblem(facts, driver)
                                                 : unusedProblem(facts, driver);
}

Problem noDriverProblem(const Facts& facts, const std::vector<Problem>& others) {
  const auto leading = std::ranges::min_element(others, {}, &Problem::kind);
  return {Ailment::noDriver,
          leading == others.end() ? "no OpenCL driver is installed"
                                  : "no OpenCL driver works: " + leading->cause,
          "Install your GPU vendor's OpenCL driver, or PoCL to use the CPU, as these steps do.",
          installPocl(facts), fetchPocl(facts)};
}

/// A registered driver that works alone, but that a run does not get.
std::optional<Problem> absenceProblem(const Facts& facts, std::span<const Driver> drivers) {
  const auto inUse = [](const Driver& driver) {
    return driver.standing == Standing::registered && driver.entry == Entry::sound;
  };
  const auto absent = std::ranges::find_if(drivers, [&](const Driver& each) {
    return inUse(each) && works(each) &&
           std::ranges::count(facts.together.devices, each.probe.inventory.devices.at(0).name,
                              &DeviceInfo::name) == 0;
  });
  const auto explains = [&](const Driver& each) { return inUse(each) && isFatal(each); };
  if (absent == drivers.end() || std::ranges::any_of(drivers, explains)) return std::nullopt;

  const auto& reasons = facts.together.problems;
  // Some, such as the CUDA toolkit's, join the folder and a file's name with nothing between.
  if (facts.loader.kind == LoaderKind::khronos && absent->variable == vendorsVariable &&
      !facts.loader.folder.ends_with('/') && reasons.empty()) {
    return Problem{
        Ailment::hiddenDriver,
        fmt::format("this loader cannot find {}, since {} does not end in a slash",
                    titleOf(*absent), vendorsVariable),
        "", "", fmt::format("export {}={}", vendorsVariable, shellWord(facts.loader.folder + '/'))};
  }
  return Problem{Ailment::clash,
                 fmt::format("{} works alone, but not together with the others{}", titleOf(*absent),
                             reasons.empty() ? "" : " (" + reasons.front() + ")"),
                 "Use one driver at a time.", "", useOnly(facts, {absent, 1})};
}

/// Nothing works, and PoCL is not there already.
bool poclWouldHelp(const Facts& facts) {
  return !hasUsableDevice(facts.together) &&
         std::ranges::none_of(facts.drivers, [](const Driver& driver) {
           return hasUsableDevice(driver.probe.inventory) ||
                  (vendorOf(driver).name == "PoCL" && !driver.probe.file.empty() &&
                   driver.standing == Standing::registered);
         });
}

std::vector<Problem> problemsOf(const Facts& facts, std::span<const Driver> drivers) {
  std::vector<Problem> problems;
  // Several drivers or devices may have one cause.
  const auto add = [&](const std::optional<Problem>& problem) {
    if (problem && std::ranges::count(problems, problem->cause, &Problem::cause) == 0) {
      problems.push_back(*problem);
    }
  };
  for (const DeviceInfo& device : facts.together.devices) add(deviceProblem(facts, device));
  if (facts.loader.loading.file.empty()) {
    problems.push_back(loaderProblem(facts));
  } else if (!facts.obstacle.empty()) {
    problems.push_back({Ailment::noScratch, "the drivers could not be tried: " + facts.obstacle,
                        "Runs need a folder for temporary files too.", "", "export TMPDIR=~"});
  } else {
    for (const Driver& driver : drivers) add(driverProblem(facts, driver));
    add(absenceProblem(facts, drivers));
    if (poclWouldHelp(facts)) {
      problems.push_back(noDriverProblem(facts, problems));
    }
  }
  addNodeProblems(facts, problems);
  std::vector<Problem> ordered;
  for (const Ailment kind : allOf<Ailment>()) {
    std::ranges::copy_if(problems, std::back_inserter(ordered),
                         [kind](const Problem& each) { return each.kind == kind; });
  }
  return ordered;
}

}  // namespace

Diagnosis diagnose(const Facts& facts) {
  Diagnosis diagnosis{facts.loader, distinctDrivers(facts.drivers), facts.nodes, {}, {}};
  for (const DeviceInfo& device : facts.together.devices) {
    if (const auto reason = whyUnusable(facts, device)) {
      diagnosis.unusable.push_back({device, *reason});
    } else {
      diagnosis.devices.push_back(device);
    }
  }
  diagnosis.problems = problemsOf(facts, diagnosis.drivers);
  return diagnosis;
}

}  // namespace clferry::doctor
