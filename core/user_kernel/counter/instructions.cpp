#include "core/user_kernel/counter/instructions.hpp"

#include <charconv>

namespace clferry::user {
namespace {

// Rough costs in slots. They only weigh one cause against another.
constexpr std::uint64_t accessSlots = 4;
constexpr std::uint64_t divisionSlots = 8;
constexpr std::uint64_t functionSlots = 20;

constexpr unsigned constantAddressSpace = 2;

bool isVector(LLVMTypeRef type) { return LLVMGetTypeKind(type) == LLVMVectorTypeKind; }

std::vector<LLVMValueRef> operandsOf(LLVMValueRef instruction) {
  std::vector<LLVMValueRef> operands(static_cast<std::size_t>(LLVMGetNumOperands(instruction)));
  for (unsigned i = 0; i < operands.size(); ++i) operands[i] = LLVMGetOperand(instruction, i);
  return operands;
}

LLVMValueRef calledFunction(LLVMValueRef instruction) {
  if (LLVMGetInstructionOpcode(instruction) != LLVMCall) return nullptr;
  return LLVMIsAFunction(LLVMGetCalledValue(instruction));
}

/// For one lane of a vector, unless it does no arithmetic.
InstructionCost costOfBuiltin(std::string_view builtin) {
  const auto startsWithAny = [&](auto starts) {
    return std::ranges::any_of(starts, [&](auto start) { return builtin.starts_with(start); });
  };
  if (startsWithAny(names("llvm.lifetime", "llvm.assume", "llvm.dbg", "llvm.experimental")))
    return {};
  if (startsWithAny(names("get_", "barrier", "work_group_barrier", "convert_"))) return {1};
  if (startsWithAny(names("vload", "vstore", "read_image", "write_image", "atom", "llvm.mem")))
    return {accessSlots};
  if (builtin == "fma" || startsWithAny(names("llvm.fmuladd", "mad"))) return {1, 2};
  if (startsWithAny(names("sqrt", "rsqrt", "native_", "half_", "length", "distance", "normalize")))
    return {divisionSlots, 1};
  if (startsWithAny(names("sin", "cos", "tan", "asin", "acos", "atan", "exp", "log", "pow", "cbrt",
                          "erf", "hypot", "fmod", "rootn", "tgamma", "lgamma")))
    return {functionSlots, 1};
  return {1, 1};
}

InstructionCost costOfOpcode(LLVMValueRef instruction) {
  switch (LLVMGetInstructionOpcode(instruction)) {
    case LLVMCall:
      return calledBody(instruction) == nullptr ? costOfBuiltin(calledBuiltin(instruction))
                                                : InstructionCost();
    case LLVMLoad:
    case LLVMStore: return {accessSlots};
    case LLVMUDiv:
    case LLVMSDiv:
    case LLVMFDiv:
    case LLVMURem:
    case LLVMSRem:
    case LLVMFRem: return {divisionSlots, 1};
    case LLVMPHI:
    case LLVMAlloca:
    case LLVMBitCast:
    case LLVMTrunc:
    case LLVMZExt:
    case LLVMSExt:
    case LLVMExtractElement:
    case LLVMInsertElement:
    case LLVMShuffleVector:
    case LLVMRet: return {};
    default: return {1, LLVMIsABinaryOperator(instruction) == nullptr ? 0U : 1U};
  }
}

SourceLine ownLineOf(LLVMValueRef value) {
  unsigned length = 0;
  const char* text = LLVMGetDebugLocFilename(value, &length);
  const std::string path = length == 0 ? "" : std::string(text, length);
  return {path.substr(path.find_last_of('/') + 1), LLVMGetDebugLocLine(value)};
}

}  // namespace

InstructionCost costOf(LLVMValueRef instruction) {
  InstructionCost cost = costOfOpcode(instruction);
  if (cost.operations == 0) return cost;
  LLVMTypeRef type = LLVMTypeOf(instruction);
  const std::uint64_t lanes = isVector(type) ? LLVMGetVectorSize(type) : 1;
  if (isVector(type)) type = LLVMGetElementType(type);
  return {cost.slots * lanes, cost.operations * lanes, LLVMGetTypeKind(type) == LLVMDoubleTypeKind};
}

SourceLine lineOf(LLVMValueRef instruction) {
  if (LLVMGetDebugLocLine(instruction) > 0) return ownLineOf(instruction);
  std::vector near = operandsOf(instruction);
  // The address comes last, and says most.
  std::ranges::reverse(near);
  if (LLVMUseRef use = LLVMGetFirstUse(instruction)) near.push_back(LLVMGetUser(use));
  near.push_back(LLVMGetPreviousInstruction(instruction));
  near.push_back(LLVMGetNextInstruction(instruction));
  for (LLVMValueRef each : near) {
    if (LLVMIsAInstruction(each) != nullptr && LLVMGetDebugLocLine(each) > 0)
      return ownLineOf(each);
  }
  return lineOfFunction(LLVMGetBasicBlockParent(LLVMGetInstructionParent(instruction)));
}

SourceLine lineOfFunction(LLVMValueRef function) { return ownLineOf(function); }

std::string nameOf(LLVMValueRef value) {
  std::size_t length = 0;
  const char* text = LLVMGetValueName2(value, &length);
  return length == 0 ? "" : std::string(text, length);
}

LLVMValueRef calledBody(LLVMValueRef instruction) {
  LLVMValueRef function = calledFunction(instruction);
  return function != nullptr && LLVMIsDeclaration(function) == 0 ? function : nullptr;
}

std::string calledBuiltin(LLVMValueRef instruction) {
  LLVMValueRef function = calledFunction(instruction);
  if (function == nullptr || calledBody(instruction) != nullptr) return {};
  std::string symbol = nameOf(function);
  if (!symbol.starts_with("_Z")) return symbol;
  const std::string_view mangled = std::string_view(symbol).substr(2);
  std::size_t length = 0;
  const char* start = std::from_chars(mangled.begin(), mangled.end(), length).ptr;
  return std::string(std::string_view(start, mangled.end()).substr(0, length));
}

bool touchesConstantMemory(LLVMValueRef instruction) {
  return std::ranges::any_of(operandsOf(instruction), [](LLVMValueRef operand) {
    LLVMTypeRef type = LLVMTypeOf(operand);
    return LLVMGetTypeKind(type) == LLVMPointerTypeKind &&
           LLVMGetPointerAddressSpace(type) == constantAddressSpace;
  });
}

}  // namespace clferry::user
