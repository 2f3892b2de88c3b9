#include "clferry/transpose.hpp"

#include "core/benchmarks/parts/tuned_kernels.hpp"
#include "core/benchmarks/workloads/moves.hpp"
#include "core/engine/tuning/tuner.hpp"
#include "core/system/cores.hpp"
#include "library/boundary.hpp"
#include "library/callers_objects.hpp"

namespace clferry::v1 {
namespace {

Kernel tunedFor(clferry::Device& device, clferry::Shape shape,
                const std::filesystem::path& tuningFolder) {
  ThreadPool threads{usableCores()};
  Tuner tuner(TuningCache(tuningFolder), threads, [](std::size_t, std::size_t) {});
  Kernel kernel =
      tunedTranspose({device, threads, Memory::buffer, {shape}, workloads::transpose(), &tuner});
  if (kernel.variant().name != plainForm) return kernel;
  Trial trial(device, {workloads::transpose(), Tolerance::exact, {shape}}, threads);
  if (const auto fault = trial.faultOf(kernel)) {
    throw std::runtime_error(
        "no transpose kernel gives the right result on this device; in the plain one, " + *fault);
  }
  return kernel;
}

}  // namespace

struct Transpose::State {
  State(cl_command_queue callers, Shape frames, const std::filesystem::path& tuningFolder)
      : queue(callersQueue(callers)),
        shape(inside(frames)),
        device(queue),
        kernel(tunedFor(device, shape, tuningFolder)) {}

  cl::CommandQueue queue;
  clferry::Shape shape;
  clferry::Device device;
  Kernel kernel;
};

Transpose::Transpose(cl_command_queue queue, Shape shape, const std::filesystem::path& tuningFolder)
    : state_(guarded([&] { return std::make_unique<State>(queue, shape, tuningFolder); })) {}

Transpose::~Transpose() = default;
Transpose::Transpose(Transpose&&) noexcept = default;
Transpose& Transpose::operator=(Transpose&&) noexcept = default;

void Transpose::enqueue(cl_mem in, cl_mem out, std::span<const cl_event> after, cl_event* done) {
  guarded([&] {
    const DeviceFrame from = callersFrame(state_->queue, in, state_->shape, "input");
    const DeviceFrame to = callersFrame(state_->queue, out, state_->shape.transposed(), "output");
    checkKernelArguments(from, to);
    std::vector<cl::Event> earlier;
    for (cl_event event : after) earlier.emplace_back(event, /*retainObject=*/true);
    cl::Event event = state_->kernel.run(from, to, state_->queue, earlier);
    if (done != nullptr) *done = std::exchange(event(), nullptr);
  });
}

std::string Transpose::variant() const { return describe(state_->kernel.variant()); }

}  // namespace clferry::v1
