#pragma once

#include "core/devices/doctor/facts.hpp"

namespace clferry::doctor {

/// In the order in which they are best mended.
enum class Ailment : std::uint8_t {
  noWorker,
  noLoader,
  noScratch,
  closedNode,
  noCache,
  noLinker,
  noDriver,
  fatalDriver,
  unregisteredDriver,
  hiddenDriver,
  badEntry,
  brokenDriver,
  brokenDevice,
  idleDriver,
  clash,
  oldDevice
};
constexpr auto namesOf(Ailment) {
  return names("no-worker", "no-loader", "no-scratch", "closed-node", "no-cache", "no-linker",
               "no-driver", "fatal-driver", "unregistered-driver", "hidden-driver", "bad-entry",
               "broken-driver", "broken-device", "idle-driver", "clash", "old-device");
}

struct Problem {
  Ailment kind = Ailment::noDriver;
  std::string cause{};   ///< A clause, as in an error message.
  std::string advice{};  ///< Sentences on what the steps do, or on what no command can do.
  /// Each step is a line for a shell, or empty. Root can take either.
  std::string asRoot{};
  std::string withoutRoot{};
};

struct UnusableDevice {
  DeviceInfo device;
  std::string reason;
};

struct Diagnosis {
  Loader loader;
  std::vector<Driver> drivers;  ///< Those that are registered or installed.
  std::vector<DeviceNode> nodes;
  std::vector<DeviceInfo> devices;         ///< Those that a run can use now.
  std::vector<Problem> problems;           ///< The leading one first. Never empty if `devices` is.
  std::vector<UnusableDevice> unusable{};  ///< Those that a run finds, but cannot use.
};

Diagnosis diagnose(const Facts& facts);

}  // namespace clferry::doctor
