#include "clferry/staged_transfer.hpp"

#include <fmt/format.h>

#include "core/base/limits.hpp"
#include "core/engine/staged_transfer.hpp"
#include "library/boundary.hpp"
#include "library/callers_objects.hpp"

namespace clferry::v1 {
namespace {

template <class Byte>
BasicRows<Byte> callersRows(std::span<Byte> pixels, clferry::Shape shape, Bytes pitch) {
  if (pitch == 0) pitch = shape.rowBytes();
  if (pitch < shape.rowBytes() || pitch > limits::pitch) {
    throw InputError(fmt::format("the pitch is {}; it must be from a row's {} bytes to {}",
                                 formatCount(pitch), formatCount(shape.rowBytes()),
                                 formatBytes(limits::pitch)));
  }
  const BasicRows<Byte> rows{pixels.data(), shape.rowBytes(), shape.size.rows(), pitch};
  if (const Bytes needed = pitch * (rows.count - 1) + rows.rowBytes; pixels.size() < needed) {
    throw InputError(fmt::format("the host memory has {} bytes, but this {} frame takes {}",
                                 formatCount(pixels.size()), describe(shape), formatCount(needed)));
  }
  return rows;
}

/// Makes the transfer, and first tunes the ring on it if this is its first.
void transferBy(std::optional<clferry::StagedTransfer>& ring, const DeviceFrame& frame,
                const clferry::StagedTransfer::Trial& transfer) {
  if (!ring) ring.emplace(frame.queue(), clferry::StagedTransfer::tune(frame, transfer));
  transfer(*ring);
}

}  // namespace

struct StagedTransfer::State {
  State(cl_command_queue callers, Volume frames)
      : queue(callersQueue(callers)), shape(inside(frames)) {
    if ((queue.getInfo<CL_QUEUE_PROPERTIES>() & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0) {
      throw InputError("the queue is out of order; a staged transfer needs one that is in order");
    }
  }

  cl::CommandQueue queue;
  clferry::Shape shape;
  std::optional<clferry::StagedTransfer> up;
  std::optional<clferry::StagedTransfer> down;
};

StagedTransfer::StagedTransfer(cl_command_queue queue, Shape shape)
    : StagedTransfer(ofVolume(queue, {shape})) {}

StagedTransfer::StagedTransfer(std::unique_ptr<State> state) : state_(std::move(state)) {}

StagedTransfer StagedTransfer::ofVolume(cl_command_queue queue, Volume volume) {
  return StagedTransfer(guarded([&] { return std::make_unique<State>(queue, volume); }));
}

StagedTransfer::~StagedTransfer() = default;
StagedTransfer::StagedTransfer(StagedTransfer&&) noexcept = default;
StagedTransfer& StagedTransfer::operator=(StagedTransfer&&) noexcept = default;

void StagedTransfer::upload(std::span<const std::byte> pixels, cl_mem destination,
                            std::size_t pitch) {
  guarded([&] {
    const ConstRows rows = callersRows(pixels, state_->shape, pitch);
    const auto frame = callersFrame(state_->queue, destination, state_->shape, "destination");
    transferBy(state_->up, frame, [&](auto& ring) { ring.upload(rows, frame); });
  });
}

void StagedTransfer::download(cl_mem source, std::span<std::byte> pixels, std::size_t pitch) {
  guarded([&] {
    const Rows rows = callersRows(pixels, state_->shape, pitch);
    const auto frame = callersFrame(state_->queue, source, state_->shape, "source");
    transferBy(state_->down, frame, [&](auto& ring) { ring.download(frame, rows); });
  });
}

}  // namespace clferry::v1
