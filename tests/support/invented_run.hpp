#pragma once

#include <functional>
#include <random>

#include "core/analysis/results/results.hpp"
#include "core/base/errors.hpp"

// Runs made of invented numbers, for tests that need no device.
namespace clferry::test {

DeviceInfo inventedDevice();

/// A case at 1000×1000 f32, so 4 MB a frame. Its label is its key's last word.
Case inventedCase(const std::string& key, Path path = Path::toDevice);

class InventedRun {
 public:
  explicit InventedRun(std::vector<Case> cases, DeviceInfo device = inventedDevice());

  /// One round of three samples for each median, in milliseconds.
  InventedRun& rounds(std::size_t caseIndex, const std::vector<double>& medians,
                      std::optional<double> handover = {});
  /// Ten rounds that stay within a few thousandths of the median, and `ok`.
  InventedRun& steady(std::size_t caseIndex, double median, std::optional<double> handover = {});
  /// The time of the control in the rounds that follow. At first they have none.
  InventedRun& control(double milliseconds);
  InventedRun& end(std::size_t caseIndex, Outcome outcome, const std::string& reason = {});
  InventedRun& finish();

  [[nodiscard]] const Run& run() const { return run_; }
  [[nodiscard]] Results results() const { return resultsOf(run_); }

 private:
  Run run_;
  std::optional<Control> control_;
};

/// The message of the InputError that `action` throws, or a note that it threw none.
std::string refusal(const std::function<void()>& action);

std::mt19937_64 seeded(std::uint64_t seed);

/// Random bits for integer types; random finite values for floats.
Frame noise(Shape shape, std::uint64_t seed = 1);

/// Pixel by pixel, as the definition has it.
Frame transposeOf(const Frame& frame);

}  // namespace clferry::test
