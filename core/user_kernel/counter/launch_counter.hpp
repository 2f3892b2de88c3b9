#pragma once

// It has no guard against being included twice.
#include <oclgrind/Context.h>

#include "core/user_kernel/counter/in_step.hpp"

namespace oclgrind {
class KernelInvocation;
class Memory;
class WorkGroup;
class WorkItem;
}  // namespace oclgrind

namespace clferry::user {

/// Follows one launch. It has Oclgrind run only a sample of the groups, and fewer of heavy ones.
class LaunchCounter {
 public:
  explicit LaunchCounter(const oclgrind::KernelInvocation& launch);

  void beginGroup(const oclgrind::WorkGroup& group);
  void access(const oclgrind::Memory& memory, const oclgrind::WorkItem& item, AccessKind kind,
              std::size_t address, std::size_t bytes);
  void executed(const oclgrind::WorkItem& item, const llvm::Instruction* instruction);
  void passBarrier();
  void endGroup();
  void fail(std::string reason) { counts_.failure = std::move(reason); }

  [[nodiscard]] LaunchCounts counts() const;

 private:
  Way& wayOf(const oclgrind::WorkItem& item);
  void nameBuffers(const oclgrind::WorkGroup& group);
  void goThroughWays();

  const oclgrind::KernelInvocation* launch_;
  CodeMap code_;
  LaunchCounts counts_;
  MemoryTally memory_;
  MemoryTally::BufferNames names_;
  std::set<std::size_t> rowEnds_;  ///< The numbers of groups after which a row of the sample ends.
  oclgrind::Size3 groupSize_;
  std::vector<Way> ways_;
  std::uint64_t instructions_ = 0;
};

}  // namespace clferry::user
