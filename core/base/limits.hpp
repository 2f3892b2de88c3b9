#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>

/// The stated limits. Input past one is refused before anything is allocated.
namespace clferry::limits {

inline constexpr std::uint32_t frameSide = 65'536;
inline constexpr std::uint64_t frameBytes = std::uint64_t{16} << 30;
/// Of all a volume's slices together. Kernels count them in an `int`.
inline constexpr std::uint64_t volumeRows = std::uint64_t{1} << 30;
inline constexpr std::uint64_t hostOffset = 4095;
inline constexpr std::uint64_t pitch = std::uint64_t{16} << 20;
inline constexpr std::uint32_t workGroup = 65'536;
inline constexpr std::uint32_t radius = 32;
inline constexpr std::uint64_t iterations = 10'000'000;
inline constexpr std::size_t cases = 2'000;
inline constexpr std::chrono::seconds timeout{86'400};
inline constexpr std::uint64_t runFileBytes = std::uint64_t{4} << 30;
/// Of a PNG, JPEG or BMP. A TIFF may be a stack of any length, since a part of it can be read.
inline constexpr std::uint64_t imageFileBytes = std::uint64_t{4} << 30;
inline constexpr std::uint64_t lessonFileBytes = std::uint64_t{1} << 20;
inline constexpr std::size_t lessonCases = 100;
/// Of a kernel's source with what it includes, or of its description.
inline constexpr std::uint64_t kernelFileBytes = std::uint64_t{16} << 20;
inline constexpr std::size_t configurations = 1'500;

/// A run holds at most this many frames in host memory, counting those of a CPU device.
inline constexpr std::uint64_t framesInMemory = 8;

}  // namespace clferry::limits
