#include "core/user_kernel/worker/checks/guarded_buffer.hpp"

#include <fmt/format.h>

#include "core/base/errors.hpp"
#include "core/base/numbers.hpp"
#include "core/base/wording.hpp"

namespace clferry::user {
namespace {

constexpr std::array<std::size_t, 3> corner{};

/// Room for the rows by which a range is ever rounded up, in whole pages.
Bytes guardFor(const Extent& extent, const DeviceInfo& device, Guards guards) {
  constexpr Bytes page = 4096;
  Bytes wanted = std::clamp<Bytes>(64 * extent.rowBytes(), 64 << 10, 1 << 20);
  if (guards == Guards::wide && extent.size().rows() > 1) {
    const auto [width, height, depth] = extent.size();
    const auto [shortest, longest] = std::minmax({width, height, depth > 1 ? depth : width});
    const Bytes ratio = divideUp(longest, shortest);
    wanted = std::clamp<Bytes>(extent.bytes() * ratio, wanted, 16 << 20);
  }
  return std::min(wanted, (device.maxAllocation - extent.bytes()) / 2) / page * page;
}

AnyImage imageFor(const Device& device, const Buffer& declared, Size size) {
  const ClImageFormat format = declared.image.value();
  const Size largest = size.isVolume() ? device.info().maxVolume : device.info().maxImage;
  if (std::ranges::count(device.info().imageFormats, describe(format)) == 0)
    throw Unsupported("the device has no images of the format " + describe(format));
  if (!size.fitsIn(largest)) {
    throw Unsupported(fmt::format("'{}' is over the device's largest image, {}", declared.name,
                                  describe(largest)));
  }
  return newImage(device.context(), CL_MEM_READ_WRITE, format, size);
}

}  // namespace

GuardedBuffer::GuardedBuffer(const Device& device, const Buffer& declared, const Extent& extent,
                             Guards guards)
    : declared_(&declared), extent_(extent), queue_(device.queue()) {
  if (extent.bytes() > device.info().maxAllocation) {
    throw Unsupported(fmt::format("'{}' takes {}, and the device allocates at most {} at once",
                                  declared.name, formatBytes(extent.bytes()),
                                  formatBytes(device.info().maxAllocation)));
  }
  if (declared.image) {
    object_ = imageFor(device, declared, extent.size());
    return;
  }
  guard_ = guards == Guards::off ? 0 : guardFor(extent, device.info(), guards);
  object_ = whole_ = cl::Buffer(device.context(), CL_MEM_READ_WRITE, extent.bytes() + 2 * guard_);
  if (guard_ == 0) return;
  const cl_buffer_region inside{guard_, extent.bytes()};
  object_ = whole_.createSubBuffer(CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &inside);
}

std::array<std::size_t, 3> GuardedBuffer::region() const {
  return {countIn(extent_.across), countIn(extent_.down), countIn(extent_.deep)};
}

void GuardedBuffer::write(std::span<const std::byte> bytes) const {
  if (declared_->image) {
    queue_.enqueueWriteImage(AnyImage(object_(), true), CL_TRUE, corner, region(), 0, 0,
                             bytes.data());
  } else {
    queue_.enqueueWriteBuffer(cl::Buffer(object_(), true), CL_TRUE, 0, bytes.size(), bytes.data());
  }
  queue_.finish();
}

void GuardedBuffer::read(std::span<std::byte> bytes) const {
  if (declared_->image) {
    queue_.enqueueReadImage(AnyImage(object_(), true), CL_TRUE, corner, region(), 0, 0,
                            bytes.data());
  } else {
    queue_.enqueueReadBuffer(cl::Buffer(object_(), true), CL_TRUE, 0, bytes.size(), bytes.data());
  }
}

ByteList GuardedBuffer::read() const {
  ByteList bytes(extent_.bytes());
  read(bytes);
  return bytes;
}

void GuardedBuffer::fill(std::byte poison) const { write(ByteList(extent_.bytes(), poison)); }

void GuardedBuffer::poisonGuards(std::byte poison) {
  if (guard_ == 0) return;
  poison_ = poison;
  const ByteList zone(guard_, poison);
  for (const Bytes start : {Bytes{0}, guard_ + extent_.bytes()})
    queue_.enqueueWriteBuffer(whole_, CL_TRUE, start, guard_, zone.data());
  queue_.finish();
}

std::optional<std::string> GuardedBuffer::overrun() const {
  if (guard_ == 0) return std::nullopt;
  ByteList zone(guard_);
  for (const bool after : {true, false}) {
    queue_.enqueueReadBuffer(whole_, CL_TRUE, after ? guard_ + extent_.bytes() : 0, guard_,
                             zone.data());
    if (std::ranges::count(zone, poison_) == std::ssize(zone)) continue;
    if (!after) std::ranges::reverse(zone);
    return describeOverrun(zone, after);
  }
  return std::nullopt;
}

// The zone runs away from the buffer.
std::string GuardedBuffer::describeOverrun(std::span<const std::byte> zone, bool after) const {
  const std::size_t step = extent_.type.bytes();
  std::vector<std::size_t> changed;
  for (std::size_t at = 0; at + step <= zone.size(); at += step) {
    if (std::cmp_not_equal(std::ranges::count(zone.subspan(at, step), poison_), step))
      changed.push_back(at / step);
  }
  return fmt::format(
      "the kernel wrote {} {} of '{}', the first at index {}; its {} elements have the indices 0 "
      "to "
      "{}. Check every index against the width and the height before writing",
      countOf(changed.size(), "element"), after ? "past the end" : "before the start",
      declared_->name,
      after ? formatCount(extent_.count() + changed.front())
            : "-" + formatCount(changed.front() + 1),
      formatCount(extent_.count()), formatCount(extent_.count() - 1));
}

void GuardedBuffer::copy(const cl::CommandQueue& queue, const cl::Memory& from,
                         const cl::Memory& to, const std::vector<cl::Event>& after) const {
  if (declared_->image) {
    queue.enqueueCopyImage(AnyImage(from(), true), AnyImage(to(), true), corner, corner, region(),
                           &after);
  } else {
    queue.enqueueCopyBuffer(cl::Buffer(from(), true), cl::Buffer(to(), true), 0, 0, extent_.bytes(),
                            &after);
  }
}

}  // namespace clferry::user
