#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "core/engine/benchmark.hpp"
#include "core/engine/opencl/kernel.hpp"

namespace clferry {

/// What a row names as its variant when a plain kernel replaces a tuned one.
inline constexpr std::string_view plainForm = "plain form, as no tuned variant works here";

/// The fastest of the variants that are right. Nothing if the caller is to use a plain kernel.
std::optional<Kernel> tunedKernel(const Setup& setup, std::span<const KernelVariant> variants,
                                  const Workload& workload);

// Each is the tuned kernel, or else the plain one.
Kernel tunedCopy(const Setup& setup);
Kernel tunedTranspose(const Setup& setup);

/// From image to image, a pixel for each work-item.
Kernel imageTranspose(const Setup& setup);

}  // namespace clferry
