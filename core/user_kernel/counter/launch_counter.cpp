#include "core/user_kernel/counter/launch_counter.hpp"

#include <oclgrind/Kernel.h>
#include <oclgrind/KernelInvocation.h>
#include <oclgrind/Memory.h>
#include <oclgrind/WorkGroup.h>
#include <oclgrind/WorkItem.h>

#include "core/user_kernel/counter/sample.hpp"

namespace clferry::user {

// Oclgrind runs either all groups, or the first and the last, and keeps its list of them private.
// An explicit instantiation may name a private member.
using GroupList = std::vector<oclgrind::Size3>;
const GroupList& groupListOf(const oclgrind::KernelInvocation& launch);

template <auto member>
struct GroupListAccess {
  friend const GroupList& groupListOf(const oclgrind::KernelInvocation& launch) {
    return launch.*member;
  }
};
template struct GroupListAccess<&oclgrind::KernelInvocation::m_workGroups>;

namespace {

/// About a third of a second.
constexpr std::uint64_t enoughInstructions = 1'000'000;

GroupList& groupsToRun(const oclgrind::KernelInvocation& launch) {
  return const_cast<GroupList&>(groupListOf(launch));
}

GroupSides sidesOf(oclgrind::Size3 size) { return {size.x, size.y, size.z}; }

/// LLVM's C interface takes the same pointers as its classes.
LLVMValueRef asValue(const void* value) {
  return static_cast<LLVMValueRef>(const_cast<void*>(value));
}

}  // namespace

LaunchCounter::LaunchCounter(const oclgrind::KernelInvocation& launch)
    : launch_(&launch), code_(asValue(launch.getKernel()->getFunction())) {
  counts_.kernel = lineOfFunction(asValue(launch.getKernel()->getFunction()));
  for (unsigned i = 0; i < launch.getWorkDim(); ++i) {
    counts_.range.push_back(launch.getGlobalSize()[i]);
    counts_.local.push_back(launch.getLocalSize()[i]);
  }
  for (const SourceLine& line : code_.lines()) counts_.lines.push_back({line});
  const GroupSides groups = sidesOf(launch.getNumGroups());
  counts_.groups = groups[0] * groups[1] * groups[2];
  GroupList& chosen = groupsToRun(launch);
  chosen.clear();
  for (const auto& row : sampleOfGroups(groups, sidesOf(launch.getLocalSize()))) {
    for (const auto& [x, y, z] : row) chosen.emplace_back(x, y, z);
    rowEnds_.insert(chosen.size());
  }
}

void LaunchCounter::beginGroup(const oclgrind::WorkGroup& group) {
  groupSize_ = group.getGroupSize();
  ways_.assign(groupSize_.x * groupSize_.y * groupSize_.z, {});
  if (counts_.sampledGroups == 0) nameBuffers(group);
}

void LaunchCounter::nameBuffers(const oclgrind::WorkGroup& group) {
  const oclgrind::Kernel& kernel = *launch_->getKernel();
  for (auto each = kernel.values_begin(); each != kernel.values_end(); ++each) {
    LLVMTypeRef type = LLVMTypeOf(asValue(each->first));
    if (LLVMGetTypeKind(type) != LLVMPointerTypeKind) continue;
    // A local array is called KERNEL.NAME.
    std::string name = nameOf(asValue(each->first));
    if (name.starts_with(kernel.getName() + '.')) name.erase(0, kernel.getName().size() + 1);
    if (const unsigned space = LLVMGetPointerAddressSpace(type);
        space == oclgrind::AddrSpaceLocal) {
      const std::size_t address = group.getLocalMemoryAddress(each->first);
      names_[{Space::local, group.getLocalMemory()->extractBuffer(address)}] = name;
    } else if (space == oclgrind::AddrSpaceGlobal) {
      const oclgrind::Memory& memory = *launch_->getContext()->getGlobalMemory();
      names_[{Space::global, memory.extractBuffer(each->second.getPointer())}] = name;
    }
  }
}

Way& LaunchCounter::wayOf(const oclgrind::WorkItem& item) {
  const oclgrind::Size3 place = item.getLocalID();
  return ways_.at(place.x + groupSize_.x * (place.y + groupSize_.y * place.z));
}

void LaunchCounter::access(const oclgrind::Memory& memory, const oclgrind::WorkItem& item,
                           AccessKind kind, std::size_t address, std::size_t bytes) {
  const unsigned space = memory.getAddressSpace();
  if (space == oclgrind::AddrSpacePrivate || !memory.isAddressValid(address, bytes)) return;
  const Site* site = code_.siteOf(asValue(item.getCurrentInstruction()));
  if (site == nullptr || site->memory != Site::Memory::counted || bytes == 0) return;
  const MemoryTally::Key key{site->line,
                             space == oclgrind::AddrSpaceLocal ? Space::local : Space::global, kind,
                             memory.extractBuffer(address)};
  memory_.addAccess(key, memory.extractOffset(address), bytes);
  wayOf(item).add({site, key, memory.extractOffset(address), bytes});
}

void LaunchCounter::executed(const oclgrind::WorkItem& item, const llvm::Instruction* instruction) {
  ++instructions_;
  const Site* site = code_.siteOf(asValue(instruction));
  if (site == nullptr) return;
  if (site->memory == Site::Memory::image) ++counts_.imageAccesses;
  if (site->ends != nullptr) wayOf(item).finish(*site->ends);
}

void LaunchCounter::goThroughWays() {
  for (std::span<const Way> rest(ways_); !rest.empty();) {
    const std::span neighbours = rest.first(std::min(rest.size(), model::neighbours));
    goInStep(neighbours, counts_.lines, memory_);
    rest = rest.subspan(neighbours.size());
  }
  std::ranges::for_each(ways_, &Way::clear);
}

void LaunchCounter::passBarrier() {
  ++counts_.barriers;
  goThroughWays();
}

void LaunchCounter::endGroup() {
  goThroughWays();
  memory_.endGroup();
  counts_.sampledItems += ways_.size();
  const bool rowEnds = rowEnds_.contains(++counts_.sampledGroups);
  if (rowEnds) memory_.leap();
  GroupList& groups = groupsToRun(*launch_);
  if (instructions_ > enoughInstructions * (rowEnds ? 1 : 2)) groups.resize(counts_.sampledGroups);
  const oclgrind::Size3 first(0, 0, 0);
  if (counts_.sampledGroups == groups.size() && memory_.empty() && counts_.imageAccesses == 0 &&
      std::ranges::count(groups, first) == 0) {
    groups.push_back(first);
    counts_.idleInside = true;
  }
}

LaunchCounts LaunchCounter::counts() const {
  LaunchCounts counts = counts_;
  std::erase_if(counts.lines, [](const LineCounts& each) { return each.slots + each.waits == 0; });
  std::ranges::sort(counts.lines, {}, &LineCounts::at);
  memory_.fill(counts, code_.lines(), names_);
  return counts;
}

}  // namespace clferry::user
