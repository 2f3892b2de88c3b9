#include "core/benchmarks/parts/host_array.hpp"

#include "core/base/system/host.hpp"
#include "core/engine/cuda/cuda_memory.hpp"
#include "core/engine/host_memory.hpp"
#include "core/engine/opencl/pinned_memory.hpp"

namespace clferry {

namespace {

Bytes pitchOf(const Setup& setup) {
  return setup.settings[setting::pitch].value_or(setup.shape().rowBytes());
}

Bytes bytesOfRows(const Setup& setup) { return pitchOf(setup) * setup.shape().size.rows(); }

}  // namespace

Bytes HostArray::strideFor(const Setup& setup) {
  const Bytes used = bytesOfRows(setup);
  return divideUp(setup.settings[setting::hostOffset] + sharedSize(used), pageSize()) * pageSize();
}

HostArray HostArray::at(std::size_t place) const {
  HostArray other = *this;
  other.rows_.start += place * stride_;
  return other;
}

std::span<std::byte> HostArray::bytesOf(std::size_t first, std::size_t end) const {
  if (first == end) return {};
  return {at(first).rows_.start, (end - first - 1) * stride_ + rows_.bytes().size()};
}

HostArray::HostArray(const Setup& setup, Storage storage, std::size_t places)
    : stride_(strideFor(setup)) {
  const Shape shape = setup.shape();
  const Bytes used = bytesOfRows(setup);
  // No buffer is made over pinned memory, which must itself fit the device's largest allocation.
  const Bytes size = (places - 1) * stride_ + setup.settings[setting::hostOffset] +
                     (storage == Storage::pinned ? used : sharedSize(used));
  std::span<std::byte> bytes;
  const auto own = [&](const auto& memory) {
    bytes = memory->bytes();
    owner_ = memory;
  };
  if (storage == Storage::ordinary) {
    own(std::make_shared<HostMemory>(size));
  } else if (storage == Storage::pinned) {
    own(std::make_shared<PinnedMemory>(setup.device.queue(), size));
  } else {
    const std::shared_ptr<std::byte> pages =
        storage == Storage::cudaPinned ? cuda::pinnedMemory(size) : freshPages(size);
    bytes = {pages.get(), size};
    owner_ = pages;
  }
  for (Bytes at = 0, page = pageSize(); at < size; at += page) bytes[at] = std::byte{1};
  rows_ = {&bytes[setup.settings[setting::hostOffset]], shape.rowBytes(), shape.size.rows(),
           pitchOf(setup)};
}

}  // namespace clferry
