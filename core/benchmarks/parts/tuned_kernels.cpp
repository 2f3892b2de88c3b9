#include "core/benchmarks/parts/tuned_kernels.hpp"

#include "core/benchmarks/parts/copy_kernel.hpp"
#include "core/benchmarks/parts/transpose_variants.hpp"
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
  const Axes axes = setup.settings[setting::axes];
  const auto tuned = tunedKernel(setup, tunedTransposeVariants(shape, setup.device.info(), axes),
                                 workloads::transpose());
  if (tuned) return *tuned;
  auto plain = plainTransposeVariants(shape, axes);
  for (KernelVariant& variant : plain) variant.name = plainForm;
  return {setup.device, plain, shape};
}

Kernel imageTranspose(const Setup& setup) {
  const Shape shape = setup.shape();
  const Axes axes = setup.settings[setting::axes];
  if (shape.size.isVolume() != shape.size.transposed(axes).isVolume())
    throw Unsupported("one side of this swap is a 2D image, and the other a 3D one");
  const auto [x, y, z] = swapped(std::array{'x', 'y', 'z'}, axes);
  const std::string place = std::string{x, y, z, 'w'}.substr(0, shape.size.isVolume() ? 4 : 2);
  return {setup.device, pixelPerItem(kernels::transpose_image, shape.size, "-DSWAPPED=" + place),
          shape, Memory::image, Memory::image};
}

}  // namespace clferry
