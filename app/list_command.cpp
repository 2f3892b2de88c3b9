#include "app/common_options.hpp"
#include "app/output.hpp"
#include "app/text_table.hpp"
#include "core/model/errors.hpp"
#include "core/model/json.hpp"
#include "core/supervisor/surveyor.hpp"

namespace clferry {
namespace {

struct ListCommand {
  bool json = false;
};

Exit execute(const ListCommand& command) {
  const Survey survey = Surveyor(installedWorker(), Surveyor::Scope::benchmarks).wait();
  if (survey.catalog.empty()) throw NoDeviceError(noDeviceAdvice(survey.inventory));
  if (command.json) {
    printResult(encode(survey.catalog) + '\n');
    return Exit::ok;
  }
  TextTable table({Align::left, Align::left});
  for (const BenchmarkInfo& each : survey.catalog) table.add({each.key, each.sentence});
  printResult(table.text());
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
