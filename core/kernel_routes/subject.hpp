#pragma once

#include "core/kernel_routes/launcher.hpp"

namespace clferry::user {

/// The user's kernel as a workload: what its results must be, and how they are checked. All the
/// cases of a run share it.
class Subject {
 public:
  explicit Subject(const Assignment& assignment);
  ~Subject() = default;
  Subject(const Subject&) = delete;
  Subject& operator=(const Subject&) = delete;
  Subject(Subject&&) = delete;
  Subject& operator=(Subject&&) = delete;

  [[nodiscard]] const Description& description() const { return material_.description; }
  [[nodiscard]] const Workload& workload() const { return workload_; }
  /// Of the case's own configuration.
  [[nodiscard]] Launcher launcher(const Setup& setup, Guards guards);

  /// Works out the results of a frame that is about to be checked, unless they are known.
  void expect(const Setup& setup, const Frame& frame);
  /// The frame's own pixels in another order: a test pattern with no value that the kernel has not
  /// met. Empty if its results cannot be known.
  Frame shuffled(const Frame& frame);

 private:
  struct Expected {
    Frame frame;
    Configuration baseline;
    std::vector<Frame> results;
  };

  [[nodiscard]] bool needsBaseline() const;
  std::vector<Frame> resultsOfOtherKernel(const Setup& setup, const Frame& frame);
  [[nodiscard]] std::vector<ExpectedResult> expectedResults(const Settings& settings) const;
  [[nodiscard]] Check check(std::size_t index, const Frame& result, const Frame& frame) const;

  Material material_;
  bool referenceLost_;
  Workload workload_;
  Frame shuffled_;
  std::map<const std::byte*, Expected> expected_;
};

}  // namespace clferry::user
