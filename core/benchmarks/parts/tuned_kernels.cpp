#include "core/benchmarks/parts/tuned_kernels.hpp"

#include "core/benchmarks/parts/copy_kernel.hpp"
#include "core/benchmarks/parts/tuned_variants.hpp"
#include "core/benchmarks/workloads/moves.hpp"
#include "core/engine/tuning/tuner.hpp"
#include "kernels/sources.hpp"

namespace clferry {

std::optional<Kernel> tunedKernel(const Setup& setup, std::span<const KernelVariant> variants,
                                  const Workload& workload) {
  if (setup.tuner == nullptr) return std::nullopt;
  try {
    return setup.tuner->best(setup.device, variants, {workload, Tolerance::exact, setup.settings});
  } catch (const Unsupported&) {
    return std::nullopt;
  }
}

Kernel tunedCopy(const Setup& setup) {
  const Shape shape = setup.shape();
  const auto tuned =
      tunedKernel(setup, tunedCopyVariants(shape, setup.device.info()), workloads::copy());
  if (tuned) return *tuned;
  return kernelInLine(setup, std::string(plainForm), kernels::copy_pixels, shape.size.pixels(),
                      256);
}

Kernel tunedTranspose(const Setup& setup) {
  const Shape shape = setup.shape();
  const auto tuned = tunedKernel(setup, tunedTransposeVariants(shape, setup.device.info()),
                                 workloads::transpose());
  if (tuned) return *tuned;
  auto plain = pixelPerItem(kernels::transpose_naive, shape.size);
  for (KernelVariant& variant : plain) variant.name = plainForm;
  return {setup.device, plain, shape};
}

}  // namespace clferry
