#include "core/benchmarks/parts/value_options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/base/opencl/element.hpp"
#include "core/benchmarks/workloads/filters.hpp"

namespace clferry {

std::string valueOptions(PixelType pixel) {
  return fmt::format(" -DCHANNEL={0} -DCHANNEL_{0} -DCHANNELS={1}", name(elementOf(pixel).scalar),
                     channelCount(pixel));
}

std::string gaussianOptions(const Settings& settings) {
  const std::uint32_t radius = settings[setting::radius];
  std::vector<std::string> weights;
  for (const double weight : gaussianWeights(radius)) {
    weights.push_back(literal(weight, settings.shape.pixel));
  }
  return fmt::format("{} -DRADIUS={} -DWEIGHTS={}", valueOptions(settings.shape.pixel), radius,
                     fmt::join(weights, ","));
}

std::string literal(double value, PixelType pixel) {
  if (pixel == PixelType::f64) return fmt::format("{:.16e}", value);
  return fmt::format("{:.8e}f", value);
}

}  // namespace clferry
