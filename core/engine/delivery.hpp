#pragma once

#include <array>
#include <functional>
#include <variant>
#include <vector>

#include "core/engine/opencl/device_frame.hpp"

namespace clferry {

/// A result that the verifier cannot simply read and write, such as one in a texture.
struct Elsewhere {
  Shape shape;
  std::function<void(Rows)> read;
  std::function<void(ConstRows)> write;
};

/// Where a step left a result.
struct Delivery {
  std::variant<DeviceFrame, Rows, Elsewhere> place;
  /// What it was made from, where that is not the loaded frame: each frame of a stream differs.
  Frame source{};
  /// Poisoned along with it, or a pass that did nothing would hide behind the step before.
  std::vector<DeviceFrame> intermediates{};
  std::size_t result = 0;  ///< Which of the workload's results it is.
  /// The host memory that later steps deliver to, in that order. It is poisoned along with it.
  std::array<std::span<std::byte>, 2> later{};
};

}  // namespace clferry
