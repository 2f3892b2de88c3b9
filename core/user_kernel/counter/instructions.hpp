#pragma once

#include <llvm-c/Core.h>

#include "core/user_kernel/counter/counts.hpp"

// What one of LLVM's instructions is and costs. LLVM's C interface is the same in every version.
namespace clferry::user {

struct InstructionCost {
  std::uint64_t slots = 0;
  std::uint64_t operations = 0;
  bool inDouble = false;
};

InstructionCost costOf(LLVMValueRef instruction);

/// The optimiser takes the line from what it merges or moves. A line near it then stands in.
SourceLine lineOf(LLVMValueRef instruction);
SourceLine lineOfFunction(LLVMValueRef function);

std::string nameOf(LLVMValueRef value);
/// The function that it calls, if the source has its body. Else null.
LLVMValueRef calledBody(LLVMValueRef instruction);
/// Such as "sin", without its types. Empty for an instruction that calls no built-in function.
std::string calledBuiltin(LLVMValueRef instruction);
bool touchesConstantMemory(LLVMValueRef instruction);

}  // namespace clferry::user
