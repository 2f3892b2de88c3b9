#include "core/devices/doctor/report.hpp"

#include <fmt/format.h>

#include "core/devices/doctor/drivers.hpp"

namespace clferry::doctor {
namespace {

Section loaderSection(const Loader& loader) {
  Section section{"Loader", {}};
  if (loader.loading.file.empty()) {
    section.rows.push_back({loader.loading.missing ? "Missing" : "Unknown", loader.loading.reason});
    return section;
  }
  section.rows.push_back({std::string(name(loader.kind)), loader.loading.file});
  if (!loader.folder.empty()) section.rows.push_back({"Folder", loader.folder});
  for (const auto& [variable, value, obeyed] : loader.variables) {
    section.rows.push_back({obeyed ? "Obeys" : "Ignores", fmt::format("{}={}", variable, value)});
  }
  return section;
}

void addDriverRows(const Driver& driver, std::vector<Detail>& rows) {
  const std::string_view vendor = vendorOf(driver).name;
  const std::string title(vendor.empty() ? "Driver" : vendor);
  if (driver.library.empty()) {
    rows.push_back({title, fmt::format("{} is {}", driver.icdFile, name(driver.entry))});
    return;
  }
  rows.push_back({title, driver.library + " " + healthOf(driver)});
  if (!sourceOf(driver).empty()) rows.push_back({"", "Named by " + sourceOf(driver)});
  if (!driver.probe.file.empty() && driver.probe.file != driver.library) {
    rows.push_back({"", "Found at " + driver.probe.file});
  }
  for (const PlatformInfo& platform : driver.probe.inventory.platforms) {
    rows.push_back({"", fmt::format("Platform {} ({})", platform.name, platform.version)});
  }
}

Section deviceSection(const Diagnosis& diagnosis) {
  Section section{"Devices", {}};
  for (const DeviceInfo& device : diagnosis.devices) {
    section.rows.push_back({"Works", fmt::format("{} ({}) built and ran a kernel", device.name,
                                                 device.platform.name)});
  }
  for (const auto& [device, reason] : diagnosis.unusable) {
    section.rows.push_back(
        {"Unusable", fmt::format("{} ({}): {}", device.name, device.platform.name, reason)});
  }
  return section;
}

}  // namespace

std::vector<Section> sectionsOf(const Diagnosis& diagnosis) {
  std::vector<Section> sections{loaderSection(diagnosis.loader)};
  constexpr auto titles =
      names("Registered drivers", "Hidden by a variable", "Installed but not registered");
  for (const Standing standing : allOf<Standing>()) {
    Section section{std::string(titles.at(static_cast<std::size_t>(standing))), {}};
    for (const Driver& driver : diagnosis.drivers) {
      if (driver.standing == standing) addDriverRows(driver, section.rows);
    }
    if (standing == Standing::registered && section.rows.empty())
      section.rows.push_back({"None", ""});
    sections.push_back(std::move(section));
  }
  sections.push_back(deviceSection(diagnosis));
  Section nodes{"GPU device nodes", {}};
  constexpr auto labels = names("Allowed", "Denied", "Blocked");
  for (const Access access : allOf<Access>()) {
    std::string paths;
    for (const DeviceNode& node : diagnosis.nodes) {
      if (node.access == access) paths.append(paths.empty() ? "" : ", ").append(node.path);
    }
    if (!paths.empty())
      nodes.rows.push_back({std::string(labels.at(static_cast<std::size_t>(access))), paths});
  }
  sections.push_back(std::move(nodes));
  std::erase_if(sections, [](const Section& section) { return section.rows.empty(); });
  return sections;
}

std::string verdictOf(const Diagnosis& diagnosis) {
  const std::size_t devices = diagnosis.devices.size();
  const std::size_t problems = diagnosis.problems.size();
  if (devices == 0) return "No OpenCL device can be used.";
  const std::string usable =
      fmt::format("{} OpenCL device{} can be used", devices, devices == 1 ? "" : "s");
  if (problems == 0) return usable + ", and nothing needs mending.";
  if (problems == 1) return usable + ", but there is a problem.";
  return fmt::format("{}, but there are {} problems.", usable, problems);
}

std::vector<Detail> stepsOf(const Problem& problem) {
  std::vector<Detail> steps;
  if (!problem.asRoot.empty()) steps.push_back({"As root", problem.asRoot});
  if (!problem.withoutRoot.empty()) {
    steps.push_back({steps.empty() ? "With or without root" : "Without root", problem.withoutRoot});
  }
  return steps;
}

std::string footnoteOf(const Diagnosis& diagnosis) {
  const auto lasts = [](const Problem& problem) { return problem.withoutRoot.empty(); };
  if (std::ranges::all_of(diagnosis.problems, lasts)) return {};
  return "A step without root holds in the shell where you take it, so start clferry from there.";
}

std::string summaryOf(const Problem& problem) {
  // Packages are best installed by root. Whatever else a user can mend needs no password.
  const bool installs = problem.kind == Ailment::noLoader || problem.kind == Ailment::noDriver;
  const bool byRoot = !problem.asRoot.empty() && (installs || problem.withoutRoot.empty());
  const std::string& step = byRoot ? problem.asRoot : problem.withoutRoot;
  // To set a driver aside mends nothing unless another works.
  if (step.empty() || (byRoot && problem.kind == Ailment::idleDriver)) {
    return problem.cause + ". " + problem.advice.substr(0, problem.advice.rfind('.'));
  }
  const std::string_view aim = problem.kind == Ailment::noDriver
                                   ? "install your GPU vendor's driver or, to use the CPU,"
                                   : "to mend it,";
  return fmt::format("{}; {} run “{}”{}", problem.cause, aim, step,
                     byRoot ? "" : " and start clferry from that shell");
}

}  // namespace clferry::doctor
