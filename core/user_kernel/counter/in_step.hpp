#pragma once

#include "core/user_kernel/counter/code_map.hpp"
#include "core/user_kernel/counter/memory_tally.hpp"

// Oclgrind runs work-items one after another. Their ways are taken down, and gone through again as
// a GPU would: neighbours in step, where some wait while others take a branch.
namespace clferry::user {

/// What a work-item has done since the last barrier.
class Way {
 public:
  struct Access {
    const Site* site = nullptr;
    MemoryTally::Key key;
    std::uint64_t offset = 0;
    std::size_t bytes = 0;
  };

  struct Step {
    const Stretch* stretch = nullptr;
    /// The neighbours with the least go first: those deepest in calls, and then by order.
    std::pair<int, std::size_t> turn;
    std::size_t firstAccess = 0;
    std::size_t endAccess = 0;
  };

  void add(const Access& access) { accesses_.push_back(access); }
  void finish(const Stretch& stretch);
  /// At a barrier.
  void clear();

  [[nodiscard]] std::span<const Step> steps() const { return steps_; }
  [[nodiscard]] std::span<const Access> accessesIn(const Step& step) const {
    return std::span(accesses_).subspan(step.firstAccess, step.endAccess - step.firstAccess);
  }

 private:
  std::vector<Step> steps_;
  std::vector<Access> accesses_;
  int depth_ = 0;
};

/// `lines` has an entry for each of the code map's.
void goInStep(std::span<const Way> neighbours, std::span<LineCounts> lines, MemoryTally& memory);

}  // namespace clferry::user
