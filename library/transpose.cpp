#include "clferry/transpose.hpp"

#include "core/base/system/cores.hpp"
#include "core/benchmarks/parts/tuned_kernels.hpp"
#include "core/benchmarks/workloads/moves.hpp"
#include "core/engine/tuning/tuner.hpp"
#include "library/boundary.hpp"
#include "library/callers_objects.hpp"

namespace clferry::v1 {
namespace {

Kernel tunedFor(clferry::Device& device, const Settings& settings,
                const std::filesystem::path& tuningFolder) {
  ThreadPool threads{usableCores()};
  Tuner tuner(TuningCache(tuningFolder), threads, [](std::size_t, std::size_t) {});
  Kernel kernel =
      tunedTranspose({device, threads, Memory::buffer, settings, workloads::transpose(), &tuner});
  if (kernel.variant().name != plainForm) return kernel;
  TestBuffers buffers(device, {workloads::transpose(), Tolerance::exact, settings}, threads);
  if (const auto fault = buffers.faultOf(kernel)) {
    throw std::runtime_error(
        "no transpose kernel gives the right result on this device; in the plain one, " + *fault);
  }
  return kernel;
}

}  // namespace

struct Transpose::State {
  State(cl_command_queue callers, Volume volume, Axes axes,
        const std::filesystem::path& tuningFolder)
      : queue(callersQueue(callers)),
        settings(Settings{inside(volume)}.set(setting::axes, static_cast<clferry::Axes>(axes))),
        device(queue),
        kernel(tunedFor(device, settings, tuningFolder)) {}

  cl::CommandQueue queue;
  Settings settings;
  clferry::Device device;
  Kernel kernel;
};

Transpose::Transpose(cl_command_queue queue, Shape shape, const std::filesystem::path& tuningFolder)
    : Transpose(ofVolume(queue, {shape}, Axes::xy, tuningFolder)) {}

Transpose::Transpose(std::unique_ptr<State> state) : state_(std::move(state)) {}

Transpose Transpose::ofVolume(cl_command_queue queue, Volume volume, Axes axes,
                              const std::filesystem::path& tuningFolder) {
  return Transpose(
      guarded([&] { return std::make_unique<State>(queue, volume, axes, tuningFolder); }));
}

Transpose::~Transpose() = default;
Transpose::Transpose(Transpose&&) noexcept = default;
Transpose& Transpose::operator=(Transpose&&) noexcept = default;

void Transpose::enqueue(cl_mem in, cl_mem out, std::span<const cl_event> after, cl_event* done) {
  guarded([&] {
    const clferry::Shape shape = state_->settings.shape;
    const DeviceFrame from = callersFrame(state_->queue, in, shape, "input");
    const DeviceFrame to = callersFrame(
        state_->queue, out, shape.transposed(state_->settings[setting::axes]), "output");
    checkKernelArguments(from, to);
    std::vector<cl::Event> earlier;
    for (cl_event event : after) earlier.emplace_back(event, /*retainObject=*/true);
    cl::Event event = state_->kernel.run(from, to, state_->queue, earlier);
    if (done != nullptr) *done = std::exchange(event(), nullptr);
  });
}

std::string Transpose::variant() const { return describe(state_->kernel.variant()); }

}  // namespace clferry::v1
