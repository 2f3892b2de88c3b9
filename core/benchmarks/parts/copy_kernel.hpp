#pragma once

#include "core/benchmarks/parts/kernel_route.hpp"
#include "kernels/sources.hpp"

namespace clferry {

/// `items` work-items in a line, in groups of the case's size, or else of at most `usual`.
inline Kernel kernelInLine(const Setup& setup, const std::string& name,
                           const kernels::Source& source, std::size_t items, std::size_t usual) {
  const auto asked = setup.settings[setting::workGroup];
  std::vector<KernelVariant> variants;
  for (const Extent group : asked ? std::vector<Extent>{{*asked, 1}} : groupsFrom({usual, 1})) {
    variants.push_back({name, &source, "", group, {divideUp(items, group[0]), 1}});
  }
  return {setup.device, variants, setup.shape()};
}

/// The kernel between an upload and a download. It reads and writes every pixel once, which is the
/// least that any real kernel does.
inline Kernel copyKernel(const Setup& setup) {
  const Shape shape = setup.shape();
  if (setup.memory != Memory::image) {
    return kernelInLine(setup, "a pixel an item", kernels::copy_pixels, shape.size.pixels(), 256);
  }
  return {setup.device, pixelPerItem(kernels::copy_image, shape.size), shape, Memory::image,
          Memory::image};
}

/// Enqueues what the device does between an upload and a download, and gives its kernels' events.
using DeviceWork = std::function<std::vector<cl::Event>(
    const DeviceFrame& in, const DeviceFrame& out, const cl::CommandQueue& queue,
    const std::vector<cl::Event>& after)>;

inline DeviceWork copying(const Setup& setup) {
  return [kernel = std::make_shared<Kernel>(copyKernel(setup))](const auto&... arguments) {
    return std::vector{kernel->run(arguments...)};
  };
}

}  // namespace clferry
