#pragma once

#include <cstdint>
#include <string>

#include <fmt/format.h>

#include "core/base/memory_model.hpp"

// The words for a scattered access, which clferry's transposes and the user's kernels share.
namespace clferry {

/// On a GPU. The pieces are sectors.
inline std::string piecesTouched(std::uint64_t pieces, std::uint64_t enough,
                                 std::uint64_t neighbours = model::neighbours) {
  return fmt::format("{} neighbours touch {} pieces of memory where {} would do", neighbours,
                     pieces, enough);
}

/// On a CPU.
inline std::string jumpsEachTime(const std::string& distance) {
  return fmt::format(
      "each access lies {} from the last, so the processor can neither join them into vectors nor "
      "fetch ahead",
      distance);
}

inline constexpr std::string_view turnTileOnGpu =
    "Turn a tile in local memory: a group reads it by rows, waits at a barrier, and writes its "
    "columns out as rows.";

inline constexpr std::string_view storeLinesOnCpu =
    "Have each work-item gather 16 pixels of a column, and store them as one whole cache line.";

}  // namespace clferry
