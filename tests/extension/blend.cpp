#include "core/benchmarks/parts/kernel_route.hpp"
#include "core/engine/verifying/calculated.hpp"

namespace clferry {
namespace {

const kernels::Source blendSource{"blend", R"(
kernel void blend(global const CHANNEL* a, global const CHANNEL* b, global CHANNEL* out,
                  uint width, uint height) {
  if (get_global_id(0) >= width || get_global_id(1) >= height) return;
  const size_t i = get_global_id(1) * width + get_global_id(0);
  STORE_PIXEL(((100 - WEIGHT) * LOAD_PIXEL(a, i) + WEIGHT * LOAD_PIXEL(b, i)) / 100, out, i);
})",
                                  &kernels::values};

Kernel blendKernel(const Setup& setup) {
  return calculatingKernel(setup, blendSource,
                           "-DWEIGHT=" + std::to_string(setup.settings[setting::weight]));
}

std::vector<Frame> upsideDown(const Frame& frame, const Settings&) {
  return {Frame(frame.shape(), [&](std::span<std::byte> bytes) {
    auto to = bytes.begin();
    for (std::size_t y = frame.size().height; y-- > 0;)
      to = std::ranges::copy(frame.row(y), to).out;
  })};
}

std::vector<ExpectedResult> blended(const Settings& settings) {
  const double share = settings[setting::weight] / 100.0;
  const PixelType type = settings.shape.pixel;
  return {calculated(settings.shape, [=](Inputs in, auto x, auto y, auto channel) {
    return (1 - share) * readChannel(type, in[0].pixel(x, y), channel) +
           share * readChannel(type, in[1].pixel(x, y), channel);
  })};
}

}  // namespace

void addBlend(Benchmarks& list) {
  static const Workload blend{
      .name = "blend",
      .results = blended,
      .moreInputs = upsideDown,
      .bytes = [](const Settings& settings) { return 3 * settings.shape.bytes(); },
      .framesOnDevice = 3};
  list.push_back(kernelBenchmark(blend,
                                 {.key = "blend/buffer",
                                  .label = "Blend",
                                  .sentence = "Blend a buffer with its mirror image",
                                  .takes = {setting::weight}},
                                 blendKernel));
}

}  // namespace clferry
