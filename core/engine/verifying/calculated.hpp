#pragma once

#include "core/engine/staging/thread_pool.hpp"
#include "core/engine/workload.hpp"

namespace clferry {

/// What a calculated result must be, in double precision.
struct Reference {
  /// Fills `values` with every channel of the result's rows from `top` on. Threads call it
  /// together.
  std::function<void(Inputs, std::size_t top, std::span<double> values)> rows;
  /// How many times a kernel may round on the way to a pixel.
  std::size_t roundings = 16;
  /// Any further error that is allowed, as a share of the range of the inputs' values.
  std::function<double(Tolerance)> slack{};
};

/// The relative error of one rounding, in the type that such pixels are calculated in.
double epsilonOf(PixelType pixel);

/// A result of which every channel of every pixel is held against the reference.
ExpectedResult calculated(Shape shape, Reference reference);

/// The same, from the value of one channel of one pixel.
using ChannelValue =
    std::function<double(Inputs, std::size_t x, std::size_t y, std::size_t channel)>;
ExpectedResult calculated(Shape shape, ChannelValue value);

}  // namespace clferry
