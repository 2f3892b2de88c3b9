#include "core/user_kernel/counter/code_map.hpp"

#include <utility>

#include "core/user_kernel/counter/block_order.hpp"

namespace clferry::user {
namespace {

/// Leaves room in the order for the stretches of a block.
constexpr std::size_t blockSpacing = 1 << 20;

Site::Memory memoryOf(LLVMValueRef instruction, std::string_view builtin) {
  if (builtin.starts_with("read_image") || builtin.starts_with("write_image"))
    return Site::Memory::image;
  return builtin == "printf" || touchesConstantMemory(instruction) ? Site::Memory::ignored
                                                                   : Site::Memory::counted;
}

}  // namespace

CodeMap::CodeMap(LLVMValueRef kernel) : functions_{kernel} {
  for (std::size_t done = 0; done < functions_.size();) addFunction(functions_[done++]);
}

const Site* CodeMap::siteOf(LLVMValueRef instruction) const {
  const auto found = sites_.find(instruction);
  return found == sites_.end() ? nullptr : &found->second;
}

void CodeMap::addFunction(LLVMValueRef function) {
  std::vector<LLVMBasicBlockRef> blocks(LLVMCountBasicBlocks(function));
  LLVMGetBasicBlocks(function, blocks.data());
  std::unordered_map<LLVMBasicBlockRef, std::size_t> numbers;
  for (LLVMBasicBlockRef block : blocks) numbers.emplace(block, numbers.size());
  std::vector<std::vector<std::size_t>> successors(blocks.size());
  for (LLVMBasicBlockRef block : blocks) {
    LLVMValueRef last = LLVMGetBasicBlockTerminator(block);
    for (unsigned i = 0; i < LLVMGetNumSuccessors(last); ++i)
      successors[numbers.at(block)].push_back(numbers.at(LLVMGetSuccessor(last, i)));
  }
  for (std::size_t place = 0; const OrderedBlock& each : orderOfBlocks(successors))
    addBlock(blocks[each.block], place++, each.loopEnd);
}

void CodeMap::addBlock(LLVMBasicBlockRef block, std::size_t place, std::size_t loopEnd) {
  std::size_t order = place * blockSpacing;
  Stretch stretch{order, (loopEnd + 1) * blockSpacing - 1};
  for (LLVMValueRef each = LLVMGetFirstInstruction(block); each != nullptr;
       each = LLVMGetNextInstruction(each)) {
    const std::string builtin = calledBuiltin(each);
    Site& site = sites_[each] = {numberOf(lineOf(each)), memoryOf(each, builtin)};
    const InstructionCost cost = costOf(each);
    stretch.slots += cost.slots;
    if (cost.slots > 0) stretch.costs.emplace_back(site.line, cost);

    LLVMValueRef called = calledBody(each);
    if (called != nullptr && std::ranges::count(functions_, called) == 0)
      functions_.push_back(called);
    const bool waits = builtin.ends_with("barrier") || builtin == "wait_group_events";
    if (called == nullptr && !waits && LLVMIsATerminatorInst(each) == nullptr) continue;
    stretch.lastLine = site.line;
    if (called != nullptr) stretch.deepens = 1;
    if (LLVMGetInstructionOpcode(each) == LLVMRet) stretch.deepens = -1;
    ++order;
    site.ends = &stretches_.emplace_back(std::exchange(stretch, {order, order}));
  }
}

std::size_t CodeMap::numberOf(const SourceLine& line) {
  const auto [entry, added] = lineNumbers_.try_emplace(line, lines_.size());
  if (added) lines_.push_back(line);
  return entry->second;
}

}  // namespace clferry::user
