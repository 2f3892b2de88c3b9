#pragma once

#include <span>

#include "core/base/device.hpp"
#include "core/user_kernel/counter/counts.hpp"
#include "core/user_kernel/description/description.hpp"

// From counts to the causes of a slow kernel.
namespace clferry::user {

enum class CauseKind : std::uint8_t {
  scatteredAccess,
  bankConflict,
  repeatedRead,
  divergence,
  contendedAtomic,
  doublePrecision,
  tooLittleWork,
  // On a CPU only.
  wastedCacheLines,
  longStride,
  needlessLocalMemory
};
constexpr auto namesOf(CauseKind) {
  return names("scattered-access", "bank-conflict", "repeated-read", "divergence",
               "contended-atomic", "double-precision", "too-little-work", "wasted-cache-lines",
               "long-stride", "needless-local-memory");
}

struct KernelCause {
  CauseKind kind = CauseKind::scatteredAccess;
  SourceLine at;
  std::string text;
  std::string next;
  /// The slots that it is thought to waste. It sorts the causes, and is no forecast.
  double weight = 0;
  std::optional<AccessCounts> access{};  ///< The one to draw.
  std::string sketch{};                  ///< Code that shows the next step.
};

/// What the counts cannot say of a kernel.
struct KernelFacts {
  std::vector<Bytes> rowBytes{};  ///< Of each buffer that has several rows.
  std::uint64_t elements = 0;     ///< Of the largest buffer.
  bool meansDoubles = false;
  std::uint32_t cores = 0;  ///< Of a CPU device.
};

KernelFacts factsOf(const Description& description, const Configuration& configuration, Size frame,
                    const DeviceInfo& device);

// Both give the largest first, and none for a well-written kernel.
std::vector<KernelCause> causesOnGpu(std::span<const LaunchCounts> launches,
                                     const KernelFacts& facts);
std::vector<KernelCause> causesOnCpu(std::span<const LaunchCounts> launches,
                                     const KernelFacts& facts);

}  // namespace clferry::user
