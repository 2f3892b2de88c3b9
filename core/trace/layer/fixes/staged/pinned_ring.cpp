#include "core/trace/layer/fixes/staged/pinned_ring.hpp"

#include <stdexcept>

#include "core/base/system/cores.hpp"
#include "core/trace/layer/common/own_threads.hpp"
#include "core/trace/layer/fixes/staged/gate.hpp"

namespace clferry::layer::staged {
namespace {

constexpr Bytes chunkOfRing = Bytes{2} << 20;
constexpr std::size_t mostThreads = 12;
/// In the process. Each pins 16 MiB.
constexpr int mostRings = 8;
/// A linear transfer is cut into rows of this size.
constexpr Bytes linearRow = 4096;

std::atomic<int>& rings() { return shared<std::atomic<int>, PinnedRing>(); }

void check(cl_int error) {
  if (error != CL_SUCCESS) throw std::runtime_error("the driver refused a piece");
}

/// The pieces of one transfer.
class Pieces {
 public:
  Pieces(const Transfer& transfer, cl_command_queue queue) : transfer_(&transfer), queue_(queue) {}

  [[nodiscard]] Owned<cl_event> start(Rows rows, std::size_t top,
                                      std::span<const cl_event> waitList = {}) const {
    cl_event event = nullptr;
    const std::size_t from = transfer_->form == Transfer::Form::linear ? top * linearRow : top;
    check(transfer_->enqueue(driver(), queue_, rows, from, waitList, &event));
    Owned<cl_event> owned(event, driver().clReleaseEvent);
    check(driver().clFlush(queue_));
    return owned;
  }

  void await(const Owned<cl_event>& piece) {
    cl_event event = piece.get();
    check(driver().clWaitForEvents(1, &event));
    const auto stamp =
        infoOf<cl_ulong>(driver().clGetEventProfilingInfo, event, CL_PROFILING_COMMAND_END);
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
  if (rings() > mostRings) return nullptr;
  own->queue_ = driver().clCreateCommandQueue(context, device, 0, nullptr);
  own->stampingQueue_ =
      driver().clCreateCommandQueue(context, device, CL_QUEUE_PROFILING_ENABLE, nullptr);
  own->buffer_ =
      driver().clCreateBuffer(context, CL_MEM_ALLOC_HOST_PTR, tuning.pinned(), nullptr, nullptr);
  if (own->queue_ == nullptr || own->stampingQueue_ == nullptr || own->buffer_ == nullptr)
    return nullptr;
  own->start_ =
      driver().clEnqueueMapBuffer(own->queue_, own->buffer_, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                                  tuning.pinned(), 0, nullptr, nullptr, nullptr);
  if (own->start_ == nullptr) return nullptr;
  withoutSignals([&] {
    try {
      own->ring_.emplace(static_cast<std::byte*>(own->start_), tuning);
    } catch (const std::exception&) {
      own.reset();
    }
  });
  return own;
}

PinnedRing::PinnedRing() { ++rings(); }

PinnedRing::~PinnedRing() {
  --rings();
  if (start_ != nullptr) {
    driver().clEnqueueUnmapMemObject(queue_, buffer_, start_, 0, nullptr, nullptr);
    driver().clFinish(queue_);
  }
  if (buffer_ != nullptr) driver().clReleaseMemObject(buffer_);
  for (cl_command_queue queue : {queue_, stampingQueue_}) {
    if (queue != nullptr) driver().clReleaseCommandQueue(queue);
  }
}

// The last row goes first, and straight from the program's memory, with the program's wait list. So
// the driver checks the call, and the program's event is that of a real command of its type.
std::optional<PinnedRing::Moved> PinnedRing::move(const Transfer& transfer,
                                                  std::span<const cl_event> waitList,
                                                  bool withStamps) {
  Rows rest = transfer.host;
  Rows last = rest.part(rest.count - 1, 1);
  --rest.count;
  if (transfer.form == Transfer::Form::linear) {
    rest = {rest.start, linearRow, (last.rowBytes - 1) / linearRow};
    last = {last.start + rest.count * linearRow, last.rowBytes - rest.count * linearRow, 1};
  }
  if (rest.count == 0 || rest.rowBytes > chunkOfRing) return std::nullopt;

  cl_command_queue queue = withStamps ? stampingQueue_ : queue_;
  Pieces pieces(transfer, queue);
  const auto send = [&](StagingRing::Chunk chunk) -> StagingRing::Wait {
    const Rows pinned{chunk.pinned, rest.rowBytes, chunk.rows};
    return [&pieces, piece = pieces.start(pinned, chunk.top)] { pieces.await(piece); };
  };
  const StagingRing::Layout layout{rest.rowBytes, rest.count, rest.pitch};
  try {
    const Owned<cl_event> first = pieces.start(last, rest.count, waitList);
    pieces.await(first);
    transfer.direction == Direction::up ? ring_->upload(rest.start, layout, send)
                                        : ring_->download(rest.start, layout, send);
    return Moved{first, pieces.end()};
  } catch (const std::exception&) {
    driver().clFinish(queue);
    return std::nullopt;
  }
}

}  // namespace clferry::layer::staged
