// A volume through the device in slabs: up, a kernel and down. The device holds only the slabs that
// are on their way, so the volume may be larger than its memory. A sample is the whole volume.

#include "core/benchmarks/slabs.hpp"

#include "core/base/wording.hpp"
#include "core/benchmarks/parts/frame_reader.hpp"
#include "core/benchmarks/parts/frame_ring.hpp"
#include "core/benchmarks/parts/pipeline.hpp"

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
  Slabs(const Setup& setup, StreamPlan plan)
      : setup_(setup),
        slab_(slabOf(setup.settings)),
        in_(setup, plan.storage, Direction::up, slab_.size.depth),
        out_(setup, plan.storage, Direction::down, slab_.size.depth),
        pipeline_(setup.withShape(slab_), setup.withShape(slab_), plan.inFlight,
                  plan.withKernel ? copying(setup.withShape(slab_)) : nullptr) {}

  void load(const Frame& frame) override { in_.load(frame); }

  void step(Step& step) override {
    if (!isDrawn()) step.withoutEventTime();
    in_.advance(step, Direction::up);
    out_.advance(step, Direction::down);
    step.phase(Phase::transfer);
    pipeline_.begin(isDrawn() ? &step : nullptr);
    pipeline_.carry(count(), [this, rows = slab_.size.rows()](std::size_t slab) {
      pipeline_.submit(in_.part(slab * rows, rows), out_.part(slab * rows, rows));
    });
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

  Setup setup_;
  Shape slab_;
  HostVolume in_;
  HostVolume out_;
  Pipeline pipeline_;
};

}  // namespace

std::unique_ptr<Route> inSlabs(const Setup& setup, StreamPlan plan) {
  return std::make_unique<Slabs>(setup, plan);
}

}  // namespace clferry
