#include "core/layer/staging/pinned_ring.hpp"

#include <csignal>
#include <stdexcept>

#include "core/system/cores.hpp"

namespace clferry::layer {
namespace {

using OwnedEvent = std::shared_ptr<std::remove_pointer_t<cl_event>>;

constexpr Bytes chunkOfRing = Bytes{2} << 20;
constexpr std::size_t mostThreads = 12;
/// A linear transfer is cut into rows of this size.
constexpr Bytes linearRow = 4096;

void check(cl_int error) {
  if (error != CL_SUCCESS) throw std::runtime_error("the driver refused a piece");
}

/// The pieces of one transfer.
class Pieces {
 public:
  Pieces(const Transfer& transfer, cl_command_queue queue) : transfer_(&transfer), queue_(queue) {}

  [[nodiscard]] OwnedEvent start(Rows rows, std::size_t top,
                                 std::span<const cl_event> waitList = {}) const {
    cl_event event = nullptr;
    const std::size_t from = transfer_->form == Transfer::Form::linear ? top * linearRow : top;
    check(transfer_->enqueue(queue_, rows, from, waitList, &event));
    OwnedEvent owned(event, driver().clReleaseEvent);
    check(driver().clFlush(queue_));
    return owned;
  }

  void await(const OwnedEvent& piece) {
    cl_event event = piece.get();
    check(driver().clWaitForEvents(1, &event));
    const auto stamp = infoOf<cl_ulong>(driver().clGetEventProfilingInfo, event,
                                        cl_uint{CL_PROFILING_COMMAND_END});
    const Lock lock;
    end_ = std::max(end_, stamp);
  }

  [[nodiscard]] cl_ulong end() const { return end_; }

 private:
  const Transfer* transfer_;
  cl_command_queue queue_;
  cl_ulong end_ = 0;
};

}  // namespace

std::unique_ptr<PinnedRing> PinnedRing::make(cl_context context, cl_device_id device) {
  const StagingRing::Tuning tuning{std::clamp<std::size_t>(usableCores() * 3 / 4, 2, mostThreads),
                                   chunkOfRing};
  auto own = std::make_unique<PinnedRing>();
  own->queue_ = driver().clCreateCommandQueue(context, device, 0, nullptr);
  own->buffer_ =
      driver().clCreateBuffer(context, CL_MEM_ALLOC_HOST_PTR, tuning.pinned(), nullptr, nullptr);
  if (own->queue_ == nullptr || own->buffer_ == nullptr) return nullptr;
  own->start_ =
      driver().clEnqueueMapBuffer(own->queue_, own->buffer_, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                                  tuning.pinned(), 0, nullptr, nullptr, nullptr);
  if (own->start_ == nullptr) return nullptr;
  // The program's signals must go to its own threads.
  sigset_t all{};
  sigset_t before{};
  sigfillset(&all);
  sigdelset(&all, SIGSEGV);
  pthread_sigmask(SIG_BLOCK, &all, &before);
  try {
    own->ring_.emplace(bytesAt(own->start_), tuning);
  } catch (const std::exception&) {
    own.reset();
  }
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  return own;
}

PinnedRing::~PinnedRing() {
  if (start_ != nullptr) {
    driver().clEnqueueUnmapMemObject(queue_, buffer_, start_, 0, nullptr, nullptr);
    driver().clFinish(queue_);
  }
  if (buffer_ != nullptr) driver().clReleaseMemObject(buffer_);
  if (queue_ != nullptr) driver().clReleaseCommandQueue(queue_);
}

// The last row goes first, and straight from the program's memory, with the program's wait list. So
// the driver checks the call, and the program's event is that of a real command of its type.
std::optional<cl_ulong> PinnedRing::move(const Stager::Request& request) {
  const Transfer& transfer = request.transfer;
  Rows rest = transfer.host;
  Rows last = rest.part(rest.count - 1, 1);
  --rest.count;
  if (transfer.form == Transfer::Form::linear) {
    rest = {rest.start, linearRow, (last.rowBytes - 1) / linearRow};
    last = {last.start + rest.count * linearRow, last.rowBytes - rest.count * linearRow, 1};
  }
  if (rest.count == 0 || rest.rowBytes > chunkOfRing) return std::nullopt;

  cl_command_queue queue = request.queue == nullptr ? queue_ : request.queue;
  Pieces pieces(transfer, queue);
  const auto send = [&](StagingRing::Chunk chunk) -> StagingRing::Wait {
    const Rows pinned{chunk.pinned, rest.rowBytes, chunk.rows};
    return [&pieces, piece = pieces.start(pinned, chunk.top)] { pieces.await(piece); };
  };
  const StagingRing::Layout layout{rest.rowBytes, rest.count, rest.pitch};
  try {
    const OwnedEvent first = pieces.start(last, rest.count, request.waitList);
    pieces.await(first);
    transfer.direction == Direction::up ? ring_->upload(rest.start, layout, send)
                                        : ring_->download(rest.start, layout, send);
    if (request.event != nullptr) driver().clRetainEvent(*request.event = first.get());
    return pieces.end();
  } catch (const std::exception&) {
    driver().clFinish(queue);
    return std::nullopt;
  }
}

}  // namespace clferry::layer
