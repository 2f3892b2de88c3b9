#include "core/base/frames/frame.hpp"

#include <cstring>
#include <stdexcept>

#include <fmt/format.h>

namespace clferry {

Frame::Frame(Shape shape, const std::function<void(std::span<std::byte>)>& fill) : shape_(shape) {
  // An array, because a vector would spend a pass on zeroes that `fill` then overwrites.
  // NOLINTNEXTLINE(*-avoid-c-arrays)
  auto storage = std::make_unique_for_overwrite<std::byte[]>(shape.bytes());
  const std::span bytes(storage.get(), shape.bytes());
  fill(bytes);
  bytes_ = bytes;
  owner_ = std::move(storage);
}

Frame::Frame(Shape shape, std::span<const std::byte> bytes, std::shared_ptr<const void> owner)
    : shape_(shape), bytes_(bytes), owner_(std::move(owner)) {
  if (bytes.size() != shape.bytes()) {
    throw std::invalid_argument(
        fmt::format("{} bytes cannot be a {} frame", bytes.size(), describe(shape)));
  }
}

bool Frame::operator==(const Frame& other) const {
  return shape_ == other.shape_ && std::ranges::equal(bytes_, other.bytes_);
}

std::string checksum(std::span<const std::byte> bytes) {
  // FNV-1a on 8-byte words, with a fold so that a word's high bits reach the low ones.
  std::uint64_t hash = 0xcbf29ce484222325;
  const auto mix = [&hash](std::span<const std::byte> part) {
    std::uint64_t word = 0;
    std::memcpy(&word, part.data(), part.size());
    hash = (hash ^ word) * 0x100000001b3;
    hash ^= hash >> 32;
  };
  auto rest = bytes;
  for (; rest.size() > 8; rest = rest.subspan(8)) mix(rest.first(8));
  if (!rest.empty()) mix(rest);
  return fmt::format("{:016x}", hash);
}

}  // namespace clferry
