#include "core/benchmarks/parts/frame_ring.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "core/base/numbers.hpp"
#include "core/base/system/host.hpp"

namespace clferry {

/// A frame, followed by its own first pixels.
using Tape = std::shared_ptr<const std::vector<std::byte>>;

struct FrameRing::Store {
  using Layout = std::tuple<Shape, std::optional<Bytes>, Bytes, std::size_t>;

  Layout layout;
  HostArray places;
  std::size_t count;
  std::size_t turn = 0;  ///< The places that have been taken since it was made.
  std::vector<Frame> loaded{};
  std::vector<Tape> tapes{};  ///< Of each loaded frame.
};

namespace {

std::size_t placesBeyondCaches(const Setup& setup, Storage storage) {
  if (setup.settings[setting::frames] == Frames::same) return 1;
  const Bytes stride = HostArray::strideFor(setup);
  const Bytes wanted = divideUp(bytesBeyondCaches(), stride);
  if (storage != Storage::pinned) return wanted;
  return std::clamp<Bytes>(setup.device.info().maxAllocation / stride, 1, wanted);
}

Tape tapeOf(const Frame& frame, std::size_t shifts) {
  const auto bytes = frame.bytes();
  const auto extra = std::min(bytes.size(), shifts * bytesPerPixel(frame.shape().pixel));
  auto tape = std::make_shared<std::vector<std::byte>>(bytes.begin(), bytes.end());
  tape->resize(bytes.size() + extra);
  std::ranges::copy(bytes.first(extra), std::span(*tape).last(extra).begin());
  return tape;
}

}  // namespace

FrameRing::FrameRing(const Setup& setup, Storage storage, Direction direction, std::size_t least) {
  const std::size_t count = placesBeyondCaches(setup, storage);
  rotates_ = count > least;
  shifts_ = rotates_ && !setup.inJob;
  const Store::Layout layout{setup.shape(), setup.settings[setting::pitch],
                             setup.settings[setting::hostOffset], std::max(count, least)};
  const auto newStore = [&](std::size_t places) {
    return std::make_shared<Store>(Store{layout, HostArray(setup, storage, places), places});
  };
  if (!rotates_) {
    store_ = newStore(least);
    return;
  }
  // So much memory takes longer to make and fill than a round takes, so the cases share it.
  using Shared = std::map<std::pair<Storage, Direction>, std::shared_ptr<Store>>;
  std::shared_ptr<Store>& kept = setup.device.kept<Shared>()[{storage, direction}];
  if (!kept || kept->layout != layout) {
    kept.reset();
    kept = newStore(count);
  }
  store_ = kept;
}

void FrameRing::load(const std::vector<Frame>& frames) {
  const auto same = [](const Frame& a, const Frame& b) {
    return a.bytes().data() == b.bytes().data();
  };
  std::size_t stale = store_->count;
  if (rotates_ && std::ranges::equal(frames, store_->loaded, same) &&
      store_->tapes.empty() != shifts_) {
    // Where the device shares the host's memory, the verifier's poison has reached the last few.
    stale = std::min<std::size_t>(stale, 8);
  } else {
    store_->loaded = frames;
    store_->tapes.clear();
    for (const Frame& frame : shifts_ ? frames : std::vector<Frame>())
      store_->tapes.push_back(tapeOf(frame, store_->count));
  }
  // In the order of their next use, so that the first has left the caches again.
  for (std::size_t i = store_->count - stale; i < store_->count; ++i) {
    const std::size_t place = (store_->turn + i) % store_->count;
    store_->places.at(place).assign(contentsOf(place));
  }
}

Frame FrameRing::contentsOf(std::size_t place) const {
  if (store_->loaded.empty()) return {};
  const std::size_t which = place % store_->loaded.size();
  if (store_->tapes.empty()) return store_->loaded[which];
  const Shape shape = store_->loaded[which].shape();
  const Tape& tape = store_->tapes[which];
  const Bytes shift = place * bytesPerPixel(shape.pixel) % shape.bytes();
  return {shape, std::span(*tape).subspan(shift, shape.bytes()), tape};
}

HostArray FrameRing::front() const { return store_->places; }

FrameRing::Place FrameRing::next() {
  const std::size_t place = store_->turn++ % store_->count;
  return {store_->places.at(place), contentsOf(place)};
}

HostArray FrameRing::nextResult(Step& step) {
  const std::size_t place = store_->turn++ % store_->count;
  if (rotates_) {
    const HostArray& all = store_->places;
    step.willFillLater({all.bytesOf(place + 1, store_->count), all.bytesOf(0, place)});
  }
  return store_->places.at(place);
}

}  // namespace clferry
