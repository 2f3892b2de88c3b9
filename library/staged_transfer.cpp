#include "clferry/staged_transfer.hpp"

#include <fmt/format.h>

#include "core/base/limits.hpp"
#include "core/engine/staged_transfer.hpp"
#include "core/engine/staging/transfer_choice.hpp"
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

// An event adds a tenth to a small frame's read, so the simplest case goes without one.

bool isOneRun(const DeviceFrame& frame, ConstRows rows) {
  return frame.buffer()() != nullptr && rows.pitch == rows.rowBytes;
}

void writePlainly(const DeviceFrame& frame, ConstRows rows) {
  if (!isOneRun(frame, rows)) return static_cast<void>(frame.write(rows).wait());
  frame.queue().enqueueWriteBuffer(frame.buffer(), CL_TRUE, 0, frame.shape().bytes(), rows.start);
  frame.queue().finish();  // A blocking write may return before the data has arrived.
}

void readPlainly(const DeviceFrame& frame, Rows rows) {
  if (!isOneRun(frame, rows)) return static_cast<void>(frame.read(rows).wait());
  frame.queue().enqueueReadBuffer(frame.buffer(), CL_TRUE, 0, frame.shape().bytes(), rows.start);
}

}  // namespace

/// One direction. Its first transfers each try a way, and the rest take the fastest.
class SelfTuning {
 public:
  explicit SelfTuning(clferry::Shape shape) {
    // Below this, waking a second thread takes longer than the whole copy.
    if (shape.bytes() > Bytes{256} << 10) tunings_ = clferry::StagedTransfer::candidatesFor(shape);
    choice_ = TransferChoice(tunings_.size() + 1);
  }

  void transfer(const cl::CommandQueue& queue, const auto& plain, const auto& staged) {
    const std::size_t way = choice_.way();
    if (way == 0 && choice_.settled()) ring_.reset();
    if (way > 0 && (std::exchange(way_, way) != way || !ring_))
      ring_.emplace(queue, tunings_[way - 1]);
    if (choice_.settled()) return way > 0 ? staged(*ring_) : plain();
    queue.finish();  // The caller's earlier commands are not the transfer's time.
    const auto start = std::chrono::steady_clock::now();
    way > 0 ? staged(*ring_) : plain();
    choice_.record(std::chrono::steady_clock::now() - start);
  }

 private:
  std::vector<clferry::StagedTransfer::Tuning> tunings_;
  TransferChoice choice_{1};
  std::size_t way_ = 0;  ///< That of the ring.
  std::optional<clferry::StagedTransfer> ring_;
};

struct StagedTransfer::State {
  State(cl_command_queue callers, Volume frames)
      : queue(callersQueue(callers)), shape(inside(frames)) {
    if ((queue.getInfo<CL_QUEUE_PROPERTIES>() & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0) {
      throw InputError("the queue is out of order; a staged transfer needs one that is in order");
    }
  }

  cl::CommandQueue queue;
  clferry::Shape shape;
  SelfTuning up{shape};
  SelfTuning down{shape};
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
    state_->up.transfer(
        state_->queue, [&] { writePlainly(frame, rows); },
        [&](auto& ring) { ring.upload(rows, frame); });
  });
}

void StagedTransfer::download(cl_mem source, std::span<std::byte> pixels, std::size_t pitch) {
  guarded([&] {
    const Rows rows = callersRows(pixels, state_->shape, pitch);
    const auto frame = callersFrame(state_->queue, source, state_->shape, "source");
    state_->down.transfer(
        state_->queue, [&] { readPlainly(frame, rows); },
        [&](auto& ring) { ring.download(frame, rows); });
  });
}

}  // namespace clferry::v1
