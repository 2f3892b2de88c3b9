#include "core/engine/verifying/pattern.hpp"

#include <cstring>

namespace clferry {
namespace {

std::uint64_t hash(std::uint64_t position) {
  std::uint64_t bits = (position + 1) * 0x9e3779b97f4a7c15;
  bits = (bits ^ (bits >> 31)) * 0xd6e8feb86659fd93;
  return bits ^ (bits >> 29);
}

/// The bits of 8 bytes of pixels that come from the hash, and those that are always set.
struct Mask {
  std::uint64_t free = ~std::uint64_t{0};
  std::uint64_t set = 0;
};

/// Floats get any fraction, and an exponent that puts them between 1/8 and 2.
Mask maskOf(PixelType type) {
  if (!isFloat(type)) return {};
  if (type == PixelType::f16) return {0x0fff0fff0fff0fff, 0x3000300030003000};
  if (type == PixelType::f64) return {0x003fffffffffffff, 0x3fc0000000000000};
  return {0x01ffffff01ffffff, 0x3e0000003e000000};
}

void fillPiece(std::span<std::byte> piece, std::size_t offset, PixelType type) {
  const Mask mask = maskOf(type);
  const auto wordAt = [&](std::size_t at) { return (hash(offset + at) & mask.free) | mask.set; };
  std::size_t at = 0;
  for (; at + 8 <= piece.size(); at += 8) {
    const std::uint64_t word = wordAt(at);
    std::memcpy(&piece[at], &word, 8);
  }
  if (const std::uint64_t word = wordAt(at); at < piece.size()) {
    std::memcpy(&piece[at], &word, piece.size() - at);
  }
  if (isFloat(type)) return;
  for (std::byte& each : piece) each = each == poisonByte ? ~poisonByte : each;
}

}  // namespace

Frame makePattern(Shape shape, ThreadPool& threads) {
  return {shape, [&](std::span<std::byte> bytes) {
            threads.forEachPiece(bytes.size(), [&](std::size_t offset, std::size_t size) {
              fillPiece(bytes.subspan(offset, size), offset, shape.pixel);
            });
          }};
}

}  // namespace clferry
