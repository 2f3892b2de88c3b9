// A volume through the device in slabs: up, a kernel and down. The device holds only the slabs that
// are on their way, so the volume may be larger than its memory. A sample is the whole volume.

#include "core/benchmarks/slabs.hpp"

#include <deque>

#include "core/base/wording.hpp"
#include "core/benchmarks/parts/copy_kernel.hpp"
#include "core/benchmarks/parts/frame_reader.hpp"
#include "core/benchmarks/parts/frame_ring.hpp"

namespace clferry {
namespace {

/// A volume in host memory. Pinned memory is a buffer too, so it may have to come in pieces.
class HostVolume {
 public:
  HostVolume(const Setup& setup, Storage storage, Direction direction, std::uint32_t slab)
      : shape_(setup.shape()) {
    const Bytes slabsThatFit = setup.device.info().maxAllocation / shape_.withDepth(slab).bytes();
    const Bytes most = storage == Storage::pinned ? slabsThatFit * slab : shape_.size.depth;
    if (most >= shape_.size.depth) {
      pieces_.push_back(whole_.emplace(setup, storage, direction).front());
      return;
    }
    for (Bytes z = 0; z < shape_.size.depth; z += most) {
      const auto depth = static_cast<std::uint32_t>(std::min(most, shape_.size.depth - z));
      pieces_.emplace_back(setup.withShape(shape_.withDepth(depth)), storage);
    }
  }

  void load(const Frame& volume) { whole_ ? whole_->load({volume}) : assign(rowsOf(volume)); }

  /// Moves on to the next place, where volumes take turns.
  void advance(Step& step, Direction direction) {
    if (!whole_ || !whole_->rotates()) return;
    if (direction == Direction::down) {
      pieces_ = {whole_->nextResult(step)};
      return;
    }
    const auto [host, holds] = whole_->next();
    pieces_ = {host};
    step.startsFrom(holds);
  }

  /// At most `count` rows, from the start of a slab.
  [[nodiscard]] Rows part(std::size_t top, std::size_t count) const {
    const std::size_t each = pieces_.front().rows().count;
    return pieces_[top / each].rows().part(top % each, count);
  }

  /// Calls `use` with each piece, and the row at which it starts.
  void forEachPiece(const std::function<void(Rows, std::size_t)>& use) const {
    for (std::size_t top = 0; const HostArray& piece : pieces_)
      use(piece.rows(), std::exchange(top, top + piece.rows().count));
  }

  void assign(ConstRows all) const {
    forEachPiece([&](Rows piece, std::size_t top) { copyRows(all.part(top, piece.count), piece); });
  }

  [[nodiscard]] Delivery delivery() const {
    if (pieces_.size() == 1) return {pieces_.front().rows()};
    const auto read = [this](Rows all) {
      forEachPiece(
          [&](Rows piece, std::size_t top) { copyRows(piece, all.part(top, piece.count)); });
    };
    return {Elsewhere{shape_, read, std::bind_front(&HostVolume::assign, this)}};
  }

 private:
  Shape shape_;
  std::optional<FrameRing> whole_;  ///< Where there is one piece. Several fit no cache.
  std::vector<HostArray> pieces_;
};

class Slabs final : public Route {
 public:
  Slabs(const Setup& setup, SlabPlan plan)
      : setup_(setup),
        slab_(slabOf(setup.settings)),
        in_(setup, plan.storage, Direction::up, slab_.size.depth),
        out_(setup, plan.storage, Direction::down, slab_.size.depth) {
    if (plan.withKernel) kernel_ = copyKernel(setup.withShape(slab_));
    for (cl::CommandQueue& queue : queues_)
      queue = plan.inFlight == 1 ? setup.device.queue() : setup.device.newQueue();
    for (std::size_t i = 0; i < plan.inFlight; ++i) {
      const DeviceFrame in(setup.device, Memory::buffer, slab_);
      slots_.emplace_back(in, kernel_ ? DeviceFrame(setup.device, Memory::buffer, slab_) : in);
    }
  }

  void load(const Frame& frame) override { in_.load(frame); }

  void step(Step& step) override {
    if (!isDrawn()) step.withoutEventTime();
    in_.advance(step, Direction::up);
    out_.advance(step, Direction::down);
    step.phase(Phase::transfer);
    try {
      carrySlabs(step);
    } catch (const cl::Error&) {
      // Commands that are still on their way use host memory that is about to be released.
      for (const cl::CommandQueue& queue : queues_) clFinish(queue());
      throw;
    }
    step.firstUse([&] {
      out_.forEachPiece([&](Rows rows, std::size_t) { readOnHost(rows, setup_.threads); });
    });
    step.deliver(out_.delivery());
  }

  [[nodiscard]] Variant variant() const override {
    return {countOf(count(), "slab") + " of " + countOf(slab_.size.depth, "slice")};
  }

 private:
  [[nodiscard]] std::size_t count() const {
    return divideUp(setup_.shape().size.depth, slab_.size.depth);
  }
  /// More would be too thin to see on a timeline.
  [[nodiscard]] bool isDrawn() const { return count() <= 64; }

  void carrySlabs(Step& step) {
    std::deque<cl::Event> onTheirWay;
    for (std::size_t slab = 0; slab < count(); ++slab) {
      if (onTheirWay.size() == slots_.size()) {
        onTheirWay.front().wait();
        onTheirWay.pop_front();
      }
      onTheirWay.push_back(submit(step, slab));
    }
    for (const cl::Event& event : onTheirWay) event.wait();
  }

  cl::Event submit(Step& step, std::size_t slab) {
    // A command that another queue waits for must be flushed.
    const auto started = [&](std::size_t stage, const Phase& phase, cl::Event event) {
      constexpr auto queueNames = names("upload queue", "kernel queue", "download queue");
      queues_.at(stage).flush();
      if (isDrawn())
        step.draw(
            {std::string(slots_.size() == 1 ? "one queue" : queueNames.at(stage)), phase, slab},
            event);
      return std::vector{std::move(event)};
    };
    const auto& [in, out] = slots_[slab % slots_.size()];
    const std::size_t rows = slab_.size.rows();
    auto last = started(0, Phase::transfer,
                        in.on(queues_[0]).write(in_.part(slab * rows, rows), {}, Blocking::no));
    if (kernel_) last = started(1, Phase::work, kernel_->run(in, out, queues_[1], last));
    queues_[2].enqueueBarrierWithWaitList(&last);
    return started(2, Phase::download,
                   out.on(queues_[2]).read(out_.part(slab * rows, rows), {}, Blocking::no))
        .front();
  }

  Setup setup_;
  Shape slab_;
  HostVolume in_;
  HostVolume out_;
  std::optional<Kernel> kernel_;
  std::array<cl::CommandQueue, 3> queues_;
  std::vector<std::pair<DeviceFrame, DeviceFrame>> slots_;
};

}  // namespace

std::unique_ptr<Route> inSlabs(const Setup& setup, SlabPlan plan) {
  return std::make_unique<Slabs>(setup, plan);
}

}  // namespace clferry
