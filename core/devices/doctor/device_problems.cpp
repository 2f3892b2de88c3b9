#include "core/devices/doctor/device_problems.hpp"

#include <fmt/format.h>

#include "core/devices/doctor/steps.hpp"

namespace clferry::doctor {
namespace {

Problem linkerProblem(const Facts& facts) {
  const std::string cause = "PoCL cannot build kernels, since the linker ld is not ";
  if (facts.linker.folder.empty()) {
    return {Ailment::noLinker, cause + "installed", "Install binutils.",
            asRoot(facts, facts.installers.linker)};
  }
  return {Ailment::noLinker, cause + "on PATH", "", "",
          R"(export PATH="${PATH:+$PATH:}")" + shellWord(facts.linker.folder)};
}

}  // namespace

std::optional<std::string> whyUnusable(const Facts& facts, const DeviceInfo& device) {
  const auto failure = facts.kernelFailures.find(device.index);
  return failure == facts.kernelFailures.end() ? whyTooOld(device) : failure->second;
}

std::optional<Problem> cacheProblem(const Facts& facts) {
  if (!facts.unwritableCache) return std::nullopt;
  return Problem{Ailment::noCache, cannotWrite(*facts.unwritableCache),
                 "Make that folder writable, or give PoCL another.", "",
                 fmt::format("export {}=\"$(mktemp -d)\"", cacheVariable)};
}

std::optional<Problem> deviceProblem(const Facts& facts, const DeviceInfo& device) {
  const auto reason = whyUnusable(facts, device);
  if (!reason) return std::nullopt;
  const std::string title = fmt::format("{}'s {}", device.platform.name, device.name);
  if (whyTooOld(device)) {
    return Problem{Ailment::oldDevice, fmt::format("{} is too old: {}", title, *reason),
                   "It is never the default, and its cases are unsupported. Use a newer driver for "
                   "it, such as Rusticl in place of Mesa's Clover."};
  }
  if (isPocl(device.platform)) {
    if (facts.unwritableCache) return cacheProblem(facts);
    if (!facts.linker.onPath) return linkerProblem(facts);
  }
  return Problem{Ailment::brokenDevice, fmt::format("{} cannot run a kernel: {}", title, *reason),
                 "Update its driver, or install it again with its compiler."};
}

}  // namespace clferry::doctor
