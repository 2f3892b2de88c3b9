#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "core/base/numbers.hpp"
#include "core/engine/opencl/device_frame.hpp"

namespace clferry {

using Extent = std::array<std::size_t, 2>;

/// How many groups cover a frame, when each takes `pixels` of it.
constexpr Extent groupsOver(Size frame, Extent pixels) {
  return {divideUp(frame.width, pixels[0]), divideUp(frame.height, pixels[1])};
}

/// One way to build and launch a kernel for one frame.
struct KernelVariant {
  std::string name;
  const kernels::Source* source = nullptr;
  std::string options;  ///< Added to those that describe the pixel type.
  Extent group{};       ///< Always chosen: a driver's own choice can be hundreds of times slower.
  Extent groups{};      ///< How many groups there are along each dimension.
  Bytes localMemory = 0;
  /// The width and height that the kernel is told, and the range's third side. Without it, the
  /// kernel takes a volume as one tall frame.
  std::optional<Size> planes{};
};

/// "32×32 local tile, groups of 32×8"
std::string describe(const KernelVariant& variant);

/// `group`, then ever smaller ones down to 1×1, for devices that allow less.
std::vector<Extent> groupsFrom(Extent group);

/// A kernel that is built, has been launched once and is ready to be timed.
// NOLINTNEXTLINE(bugprone-exception-escape): the bindings' own moves may throw.
class Kernel {
 public:
  /// Takes the first of the variants that the device can run. `in` and `out` are the kinds of
  /// memory that its arguments take. `arguments` counts them, before the width and the height; all
  /// but the first are of the kind `out`.
  Kernel(Device& device, std::span<const KernelVariant> variants, Shape shape,
         Memory in = Memory::buffer, Memory out = Memory::buffer, std::size_t arguments = 2);

  [[nodiscard]] const KernelVariant& variant() const { return variant_; }
  [[nodiscard]] Extent items() const;

  [[nodiscard]] cl::Event run(const DeviceFrame& in, const DeviceFrame& out);
  /// Inputs, then results.
  [[nodiscard]] cl::Event run(std::span<const DeviceFrame> frames);
  /// On another queue, once the commands in `after` have ended.
  [[nodiscard]] cl::Event run(const DeviceFrame& in, const DeviceFrame& out,
                              const cl::CommandQueue& queue, const std::vector<cl::Event>& after);
  /// A launch that does no work. The driver must still bring both frames to the device.
  void touch(const DeviceFrame& in, const DeviceFrame& out);

 private:
  cl::Event launch(const DeviceFrame& in, std::span<const DeviceFrame> others, Size size,
                   const cl::CommandQueue& queue, const std::vector<cl::Event>& after = {});

  const cl::CommandQueue* queue_;
  Size size_;  ///< As the kernel is told it.
  KernelVariant variant_;
  cl::Kernel kernel_;
};

}  // namespace clferry
