#pragma once

#include <set>

#include "core/user_kernel/worker/launcher.hpp"

namespace clferry::user {

/// The user's kernel as a workload: what its results must be, and how they are checked. All the
/// cases of a run share it.
class Subject {
 public:
  explicit Subject(const Assignment& assignment);
  ~Subject() = default;
  Subject(const Subject&) = delete;
  Subject& operator=(const Subject&) = delete;

  [[nodiscard]] const Description& description() const { return material_.description; }
  [[nodiscard]] const Workload& workload() const { return workload_; }
  /// Of the case's own configuration.
  [[nodiscard]] Launcher launcher(const Setup& setup, Guards guards);

  /// Works out the results of a frame that is about to be checked, unless they are known.
  void expect(const Setup& setup, const Frame& frame);
  /// The frame's own pixels in another order: a test pattern with no value that the kernel has not
  /// met. Empty if its results cannot be known.
  Frame shuffled(const Frame& frame);

  /// Those that a launch on this frame has left. Throws WrongData.
  void checkResults(const Launcher& launcher, const Setup& setup, const Frame& frame);

  /// Whether an earlier worker ended while it was trying that.
  [[nodiscard]] bool wasLost(const std::string& attempt) const;
  /// Inspects the case's configuration on a frame of another size, made of this one's pixels, and
  /// compares its results where they can be known. Throws WrongData.
  void checkAt(Size size, const Setup& whole, const Frame& frame);
  /// The same, but only for writes outside the buffers.
  void checkGuardsAt(Size size, const Setup& whole, const Frame& frame);

 private:
  struct Expected {
    Frame frame;
    Configuration baseline;
    std::vector<Frame> results;
    std::vector<std::vector<Number>> rounding{};  ///< Of each result, once it has been needed.
  };

  [[nodiscard]] bool needsBaseline() const;
  std::vector<Frame> resultsOfOtherKernel(const Setup& setup, const Frame& frame);
  std::vector<ExpectedResult> expectedResults(const Settings& settings);
  std::span<const Number> roundingFor(std::size_t index, const Frame& frame);
  Check check(std::size_t index, const Frame& result, const Frame& frame);
  const Frame& sampleOf(const Frame& frame, Size size);

  Material material_;
  std::vector<std::string> lost_;
  Workload workload_;
  Frame shuffled_;
  std::map<const std::byte*, Expected> expected_;
  std::optional<Setup> turn_;  ///< Of the case whose results are being checked.
  std::map<std::string, Frame> samples_;
  /// The defines whose small results have agreed with another kernel's, and at which orientation.
  std::set<std::pair<std::string, bool>> agreed_;
};

}  // namespace clferry::user
