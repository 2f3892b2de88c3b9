#include "tests/support/on_device.hpp"

#include "core/base/system/host.hpp"
#include "core/engine/opencl/device_query.hpp"
#include "core/engine/runner.hpp"
#include "tests/support/faulty_benchmarks.hpp"

namespace clferry::test {

const DeviceInfo& testDevice() {
  static const DeviceInfo device = [] {
    const char* named = std::getenv("CLFERRY_TEST_DEVICE");
    return DeviceInfo(chooseDevice(surveyDevices(), named == nullptr ? "cpu" : named));
  }();
  return device;
}

const Benchmarks& testBenchmarks() {
  static const Benchmarks list = withFaultyBenchmarks();
  return list;
}

Plan planOf(const Request& request, const DeviceInfo& device) {
  Plan plan = makePlan(request, catalogOf(testBenchmarks()), device, thisMachine().memory);
  std::erase_if(plan.cases, [](const Case& each) { return each.role == Role::reference; });
  return plan;
}

Request requestOf(std::vector<std::string> benchmarks, std::uint64_t iterations, Size size,
                  PixelType pixel) {
  Request request{std::move(benchmarks), {size}, {pixel}};
  request.conditions.iterations = iterations;
  return request;
}

bool isInShare(const Case& spec, std::size_t share, std::size_t shares) {
  const Benchmarks& all = testBenchmarks();
  const auto found = std::ranges::find(all, spec.benchmark.key,
                                       [](const Benchmark& each) { return each.info.key; });
  return full() || static_cast<std::size_t>(found - all.begin()) % shares == share;
}

Run runToEnd(const Assignment& assignment) {
  Run run({{}, {}, {}, assignment.plan});
  Runner(testBenchmarks(), assignment, {}, [&](const Event& event) { run.apply(event); }).wait();
  return run;
}

Results measure(const Request& request, const DeviceInfo& device) {
  return resultsOf(runToEnd({.plan = planOf(request, device), .pictures = false}));
}

}  // namespace clferry::test
