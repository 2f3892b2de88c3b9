#include "app/common_options.hpp"
#include "app/output.hpp"
#include "core/base/errors.hpp"
#include "core/devices/device_scan.hpp"
#include "core/report/forms/terminal.hpp"
#include "core/run/json.hpp"

namespace clferry {
namespace {

struct ListCommand {
  bool json = false;
};

Exit execute(const ListCommand& command) {
  const ScanResult found = DeviceScan(installedWorker(), DeviceScan::Scope::benchmarks).wait();
  if (found.catalog.empty()) throw NoDeviceError(noDeviceAdvice(found.inventory));
  if (command.json) {
    printResult(encode(found.catalog) + '\n');
    return Exit::ok;
  }
  report::Table table = report::twoColumns();
  for (const BenchmarkInfo& each : found.catalog) table.addTexts({each.key, each.sentence});
  printResult(report::forTerminal({{table}}));
  return Exit::ok;
}

}  // namespace

Command declareList(CLI::App& app) {
  const auto command = std::make_shared<ListCommand>();
  app.description("List the benchmarks");
  app.add_flag("--json", command->json, "Print JSON");
  app.footer("Example:\n  clferry list | grep upload/");
  return {[command] { return execute(*command); }};
}

}  // namespace clferry
