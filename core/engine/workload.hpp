#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "core/base/frames/frame.hpp"
#include "core/base/settings.hpp"
#include "core/engine/staging/thread_pool.hpp"
#include "core/run/phase.hpp"

namespace clferry {

enum class Tolerance : std::uint8_t {
  /// Moved pixels are exact. Calculated ones may be off by the rounding of their arithmetic.
  exact,
  /// As `exact`, but a kernel's float image access may flush a denormal to zero or alter a NaN.
  floatImage,
  /// As `exact`, but the weights of an interpolation may have as few as 8 bits.
  sampler,
};

struct Mismatch {
  std::string text{};            ///< The first wrong pixel, and how many there are.
  Frame difference{};            ///< f32: how far each pixel is from its expected value.
  Frame result{};                ///< The wrong result itself, where that is worth showing.
  bool againstBaseline = false;  ///< What was expected is only another case's result.
};

struct Check {
  std::optional<Mismatch> mismatch;
  std::optional<double> error{};  ///< The largest in a calculated result, in pixel values.
  std::uint64_t notCompared = 0;  ///< Pixels that a NaN or an infinity of the frame has reached.
};

/// The frame, and then the workload's further inputs.
using Inputs = std::span<const Frame>;

/// One result of a step, and how to tell whether it is right.
struct ExpectedResult {
  Shape shape;
  std::function<Check(const Frame& result, Inputs, Tolerance, ThreadPool&)> check;
  bool turned = false;      ///< The frame's columns are its rows.
  bool calculated = false;  ///< Its pixels are not merely moved.
  /// Where its shape is not fit to be shown: gives a frame that is, or an empty one.
  std::function<Frame(const Frame&)> picture{};
};

/// What is done to a frame, whichever route does it. exact.hpp and calculated.hpp make its results.
struct Workload {
  std::string name;
  std::function<std::vector<ExpectedResult>(const Settings&)> results;
  /// Made anew for each frame that is loaded, so they must follow from it and the settings.
  std::function<std::vector<Frame>(const Frame&, const Settings&)> moreInputs{};
  /// Of a step, where the rule for its path would count them wrongly.
  std::function<Bytes(const Settings&)> bytes{};
  std::size_t framesOnDevice = 2;  ///< The most that any of its routes needs.
  std::vector<Phase> phases{};     ///< Its own, in their order.
  /// What replaces the test pattern, given the frame. An empty one leaves that check out.
  std::function<Frame(const Frame&)> pattern{};
  bool takesVolumes = false;
  bool shownOnce = false;  ///< Its right cases all have the same result, so one picture will do.

  [[nodiscard]] std::vector<Frame> inputsFor(const Frame& frame, const Settings& settings) const {
    std::vector<Frame> inputs = moreInputs ? moreInputs(frame, settings) : std::vector<Frame>();
    inputs.insert(inputs.begin(), frame);
    return inputs;
  }
};

/// What a step's results must be, given its frame.
struct Expectation {
  const Workload& workload;
  Tolerance tolerance = Tolerance::exact;
  Settings settings;

  [[nodiscard]] ExpectedResult result(std::size_t index = 0) const {
    return workload.results(settings).at(index);
  }
};

}  // namespace clferry
