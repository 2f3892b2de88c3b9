#include <fmt/core.h>

#include "app/output.hpp"
#include "core/model/errors.hpp"
#include "core/model/json.hpp"
#include "core/supervisor/surveyor.hpp"

namespace clferry {

Exit execute(const ListCommand& command) {
  const Survey survey = Surveyor(installedWorker(), Surveyor::Scope::benchmarks).wait();
  if (survey.catalog.empty()) throw NoDeviceError(noDeviceAdvice(survey.inventory));
  if (command.json) {
    printResult(encode(survey.catalog) + '\n');
    return Exit::ok;
  }
  std::size_t width = 0;
  for (const BenchmarkInfo& each : survey.catalog) width = std::max(width, each.key.size());
  for (const BenchmarkInfo& each : survey.catalog) {
    printResult(fmt::format("{:<{}}  {}\n", each.key, width, each.sentence));
  }
  return Exit::ok;
}

}  // namespace clferry
