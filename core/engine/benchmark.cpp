#include "core/engine/benchmark.hpp"

namespace clferry {

std::optional<std::string> whyUnsupported(const DeviceInfo& device, const Benchmark& benchmark,
                                          const Settings& settings) {
  auto reason = whyUnsupported(device, benchmark.info, settings);
  for (const ExpectedResult& result : benchmark.workload->results(settings)) {
    if (!reason) reason = whyUnsupported(device, benchmark.info.memory, result.shape);
  }
  return reason;
}

}  // namespace clferry
