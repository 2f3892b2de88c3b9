#pragma once

#include <deque>
#include <map>
#include <unordered_map>

#include <llvm-c/Core.h>

#include "core/user_kernel/counter/instructions.hpp"

namespace clferry::user {

/// Instructions that always run together: a block, or its part up to a call or a barrier.
struct Stretch {
  std::size_t order = 0;  ///< Within its function, as in block_order.hpp.
  /// Its order for a work-item that comes back to it for another turn of a loop.
  std::size_t orderInLoop = 0;
  std::size_t lastLine = 0;  ///< That of its branch.
  int deepens = 0;           ///< 1 if it ends in a call, and −1 if in a return.
  std::uint64_t slots = 0;
  std::vector<std::pair<std::size_t, InstructionCost>> costs{};  ///< With their lines.
};

/// What the counter knows of an instruction.
struct Site {
  /// What it does with memory. Constant memory and images have caches of their own.
  enum class Memory : std::uint8_t { counted, image, ignored };

  std::size_t line = 0;
  Memory memory = Memory::counted;
  const Stretch* ends = nullptr;
};

/// A kernel and the functions that it calls, cut into stretches. Lines have numbers of its own.
class CodeMap {
 public:
  explicit CodeMap(LLVMValueRef kernel);

  /// Null for what Oclgrind has made of a constant expression.
  [[nodiscard]] const Site* siteOf(LLVMValueRef instruction) const;
  [[nodiscard]] const std::vector<SourceLine>& lines() const { return lines_; }

 private:
  void addFunction(LLVMValueRef function);
  void addBlock(LLVMBasicBlockRef block, std::size_t place, std::size_t loopEnd);
  std::size_t numberOf(const SourceLine& line);

  std::vector<LLVMValueRef> functions_;
  std::deque<Stretch> stretches_;
  std::unordered_map<LLVMValueRef, Site> sites_;
  std::vector<SourceLine> lines_;
  std::map<SourceLine, std::size_t> lineNumbers_;
};

}  // namespace clferry::user
