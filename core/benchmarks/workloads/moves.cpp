#include "core/benchmarks/workloads/moves.hpp"

#include "core/base/frames/rows.hpp"
#include "core/engine/verifying/exact.hpp"
#include "core/engine/verifying/pattern.hpp"

namespace clferry::workloads {
namespace {

/// Where the destination `wasPoisoned`, nothing outside the region may have changed.
ExpectedResult regionOf(Shape shape, Region region, bool wasPoisoned) {
  return {shape, [=](const Frame& result, Inputs inputs, Tolerance, ThreadPool& threads) {
            const Frame expected(shape, [&](std::span<std::byte> bytes) {
              if (wasPoisoned) {
                std::ranges::fill(bytes, poisonByte);
              } else {
                std::ranges::copy(result.bytes(), bytes.begin());
              }
              copyRows(rowsOf(inputs[0]).within(region, shape.pixel),
                       rowsOf(bytes, shape).within(region, shape.pixel));
            });
            return Check{compareExactly(result, expected, asIs, Tolerance::exact, threads)};
          }};
}

std::vector<ExpectedResult> copied(const Settings& settings) {
  const auto region = settings[setting::region];
  if (!region) return {moved(settings.shape, asIs)};
  return {regionOf(settings.shape, *region, settings[setting::object] == ObjectUse::reused)};
}

std::vector<ExpectedResult> transposed(const Settings& settings) {
  return {moved(settings.shape, settings[setting::axes])};
}

}  // namespace

const Workload& copy() {
  static const Workload workload{.name = "copy", .results = copied, .takesVolumes = true};
  return workload;
}

const Workload& transpose() {
  static const Workload workload{.name = "transpose", .results = transposed, .takesVolumes = true};
  return workload;
}

}  // namespace clferry::workloads
