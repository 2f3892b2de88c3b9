#include "core/engine/cuda/cuda_kernel.hpp"

#include <map>

#include <fmt/format.h>

#include "core/base/errors.hpp"
#include "core/base/opencl/own_kernels.hpp"
#include "core/engine/calls/call_log.hpp"
#include "core/engine/cuda/cuda_compiler.hpp"

namespace clferry::cuda {
namespace {

/// By the source's name and its options.
struct Modules : std::map<std::pair<std::string_view, std::string>, std::shared_ptr<void>> {};

int architectureOf(int card) {
  constexpr int majorAttribute = 75;
  int major = 0;
  int minor = 0;
  api().deviceAttribute(&major, majorAttribute, card);
  api().deviceAttribute(&minor, majorAttribute + 1, card);
  return 10 * major + minor;
}

}  // namespace

Kernel::Kernel(Device& device, const KernelVariant& variant, Shape shape,
               const kernels::Source& words)
    : variant_(variant), size_(variant.planes.value_or(shape.size.stacked())) {
  constexpr std::size_t mostBlocks = 65535;
  if (std::max<std::size_t>(variant.groups[1], size_.depth) > mostBlocks)
    throw Unsupported("CUDA's grid has at most 65,535 blocks down and deep");
  const int card = useCard(device.handle());
  const kernels::Source& source = *variant.source;
  device.noteSource(source);
  device.noteSource(words);
  const std::string options = bufferDefines(shape.pixel) + " " + variant.options;
  std::shared_ptr<void>& module = device.kept<Modules>()[{source.name, options}];
  if (!module) {
    const std::string code =
        compile(fmt::format("{}{}#line 1\n{}", words.text, kernelPrelude, source.text), options,
                architectureOf(card));
    module = owned(api().loadModule, api().unloadModule, code.data());
  }
  api().findFunction(&function_, module.get(), std::string(source.name).c_str());
  // The driver loads the code at its first launch, which must not be timed.
  launch(0, 0, Size{0, 0});
  api().finish();
}

void Kernel::launch(std::uint64_t in, std::uint64_t out, Size size) const {
  const auto count = [](std::size_t value) { return static_cast<Api::Count>(value); };
  const auto [across, down] = variant_.groups;
  const auto [x, y] = variant_.group;
  std::array<void*, 4> arguments{&in, &out, &size.width, &size.height};
  api().launch(function_, count(across), count(down), size_.depth, count(x), count(y), 1, 0,
               nullptr, arguments.data(), nullptr);
  CallLog::with([&](CallLog& log) {
    const auto [width, height] = variant_.group;
    log.add({{},
             "cuLaunchKernel",
             fmt::format("{}, {} blocks of {}×{} threads", variant_.source->name,
                         variant_.groups[0] * variant_.groups[1] * size_.depth, width, height)});
  });
}

void Stopwatch::await(Step& step, const std::function<void()>& start) const {
  api().recordEvent(before_.get(), nullptr);
  start();
  api().recordEvent(after_.get(), nullptr);
  api().awaitEvent(after_.get());
  logOtherWork("cuEventSynchronize", "");
  step.offTheClock([&] {
    float millis = 0;
    api().elapsedMillis(&millis, before_.get(), after_.get());
    step.countOnDevice(std::chrono::round<Nanos>(Millis(millis)));
  });
}

}  // namespace clferry::cuda
