#pragma once

#include <algorithm>

#include "core/base/frames/frame.hpp"
#include "core/engine/staging/thread_pool.hpp"

namespace clferry {

/// What a destination is filled with before a verified step. No pixel of the pattern equals it.
inline constexpr std::byte poisonByte{0xcd};

inline bool poisoned(std::span<const std::byte> bytes) {
  return std::ranges::count(bytes, poisonByte) == std::ssize(bytes);
}

/// A frame in which every pixel is a hash of its position, so that stale, partial and shifted data
/// all show. Its floats are positive and normal, which every device keeps exactly.
Frame makePattern(Shape shape, ThreadPool& threads);

}  // namespace clferry
