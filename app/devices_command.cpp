#include <fmt/format.h>

#include "app/common_options.hpp"
#include "app/output.hpp"
#include "core/base/errors.hpp"
#include "core/devices/device_scan.hpp"
#include "core/run/json.hpp"
#include "core/storage/printable.hpp"

namespace clferry {
namespace {

struct DevicesCommand {
  bool json = false;
};

std::string listing(const Inventory& inventory) {
  std::string text;
  for (const PlatformInfo& platform : inventory.platforms) {
    text += printable(fmt::format("{} ({})", platform.name, platform.version)) + '\n';
    for (const DeviceInfo& device : inventory.devices) {
      if (device.platform.index != platform.index) continue;
      text += fmt::format("  {}  {}, {}\n", device.index, printable(device.name),
                          describe(device.type));
      for (const auto& [name, value] : detailsOf(device)) {
        text += fmt::format("     {:<12}{}\n", name, printable(value));
      }
    }
  }
  return text;
}

Exit execute(const DevicesCommand& command) {
  const Inventory inventory = DeviceScan(installedWorker()).wait().inventory;
  printResult(command.json ? encode(inventory) + '\n' : listing(inventory));
  if (inventory.devices.empty()) throw NoDeviceError(noDeviceAdvice(inventory));
  for (const std::string& problem : inventory.problems) printProblem(problem);
  return Exit::ok;
}

}  // namespace

Command declareDevices(CLI::App& app) {
  const auto command = std::make_shared<DevicesCommand>();
  app.description("List the OpenCL platforms and devices, with their limits");
  app.add_flag("--json", command->json, "Print everything, as JSON");
  app.footer("Examples:\n  clferry devices\n  clferry devices --json");
  return {[command] { return execute(*command); }};
}

}  // namespace clferry
