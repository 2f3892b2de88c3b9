#pragma once

#include "core/engine/thread_pool.hpp"
#include "core/model/frames/frame.hpp"

namespace clferry {

/// What a destination is filled with before a verified step. No pixel of the pattern equals it.
inline constexpr std::byte poisonByte{0xcd};

/// A frame in which every pixel is a hash of its position, so that stale, partial and shifted data
/// all show. Its floats are positive and normal, which every device keeps exactly.
Frame makePattern(Shape shape, ThreadPool& threads);

}  // namespace clferry
