#pragma once

#include "core/engine/opencl/device.hpp"
#include "core/user_kernel/description/geometry.hpp"

namespace clferry::user {

using ByteList = std::vector<std::byte>;

/// `wide` zones also hold all that a kernel writes if it takes one side for another.
enum class Guards : std::uint8_t { on, wide, off };

/// One of a description's buffers or images on the device. A buffer lies between two zones of
/// poison, where a write out of bounds shows.
// NOLINTNEXTLINE(bugprone-exception-escape): the bindings' own moves may throw.
class GuardedBuffer {
 public:
  /// Throws Unsupported for what the device cannot hold.
  GuardedBuffer(const Device& device, const Buffer& declared, const Extent& extent, Guards guards);

  [[nodiscard]] const Buffer& declared() const { return *declared_; }
  [[nodiscard]] const Extent& extent() const { return extent_; }
  [[nodiscard]] const cl::Memory& object() const { return object_; }

  // These return when they are done.
  void write(std::span<const std::byte> bytes) const;
  void read(std::span<std::byte> bytes) const;
  [[nodiscard]] ByteList read() const;
  void fill(std::byte poison) const;

  /// Before the first launch.
  void poisonGuards(std::byte poison);
  /// What has changed in the zones, and what to do about it.
  [[nodiscard]] std::optional<std::string> overrun() const;

  /// From an object of the same kind and size to another.
  void copy(const cl::CommandQueue& queue, const cl::Memory& from, const cl::Memory& to,
            const std::vector<cl::Event>& after) const;

 private:
  [[nodiscard]] std::array<std::size_t, 3> region() const;
  [[nodiscard]] std::string describeOverrun(std::span<const std::byte> zone, bool after) const;

  const Buffer* declared_;
  Extent extent_;
  cl::CommandQueue queue_;
  cl::Buffer whole_;
  cl::Memory object_;
  Bytes guard_ = 0;
  std::byte poison_{};
};

}  // namespace clferry::user
