#pragma once

// The headers that advice writes take the text of this namespace as it is. So it is C++17, and
// needs nothing but the standard library and the crew.

#include <algorithm>
#include <functional>
#include <stdexcept>

#include "core/engine/staging/copy_crew.hpp"

namespace clferry {

/// Moves rows between ordinary memory and a device, at close to the pinned rate.
///
/// A driver does this through pinned memory too, but copies on one thread, which is far slower
/// than the bus. Here a crew of threads copies some chunks of a small pinned ring while others are
/// on the bus. Only the caller talks to the driver, whose lock several threads would queue for.
class StagingRing {
 public:
  static constexpr std::size_t places = CopyCrew::depth;
  /// A command for less than this costs more than it lets overlap.
  static constexpr std::size_t leastChunk = std::size_t{256} << 10;

  struct Tuning {
    std::size_t threads = 1;
    std::size_t chunk = std::size_t{1} << 20;  ///< In bytes. It must hold at least one row.

    [[nodiscard]] std::size_t pinned() const { return places * chunk; }
  };

  /// Of rows in ordinary memory.
  struct Layout {
    std::size_t rowBytes = 0;
    std::size_t rows = 0;
    std::size_t pitch = 0;
  };

  /// Packed rows in the ring, which stand for those from `top` on.
  struct Chunk {
    std::byte* pinned = nullptr;
    std::size_t top = 0;
    std::size_t rows = 0;
  };

  using Wait = std::function<void()>;
  /// Starts a chunk's command, and gives the way to wait for it.
  using Send = std::function<Wait(Chunk)>;

  /// `pinned` must hold `tuning.pinned()` bytes, and outlive the ring.
  StagingRing(std::byte* pinned, Tuning tuning)
      : crew_(tuning.threads), pinned_(pinned), tuning_(tuning) {}

  // Both return when all the data has arrived. After an exception, commands may be in flight.

  void upload(const std::byte* source, Layout layout, const Send& send) {
    std::array<Wait, places> sent;
    const auto fill = [&](std::size_t place, Chunk chunk) {
      if (sent.at(place)) sent.at(place)();
      crew_.start({source + chunk.top * layout.pitch, layout.pitch, chunk.pinned, layout.rowBytes,
                   layout.rowBytes, chunk.rows});
    };
    const auto empty = [&](std::size_t place, Chunk chunk) {
      crew_.finishOldest();
      sent.at(place) = send(chunk);
    };
    goRound(layout, fill, empty);
    for (const Wait& wait : sent) {
      if (wait) wait();
    }
  }

  void download(std::byte* destination, Layout layout, const Send& send) {
    std::array<Wait, places> sent;
    const auto fill = [&](std::size_t place, Chunk chunk) {
      if (sent.at(place)) crew_.finishOldest();
      sent.at(place) = send(chunk);
    };
    const auto empty = [&](std::size_t place, Chunk chunk) {
      sent.at(place)();
      crew_.start({chunk.pinned, layout.rowBytes, destination + chunk.top * layout.pitch,
                   layout.pitch, layout.rowBytes, chunk.rows});
    };
    crew_.rouse();  // It wakes while the first chunk is on the bus.
    goRound(layout, fill, empty);
  }

 private:
  /// For each chunk, starts to `fill` a place, and some chunks later starts to `empty` it. Each of
  /// the two first waits for what the other last began at that place.
  template <class Fill, class Empty>
  void goRound(Layout layout, const Fill& fill, const Empty& empty) {
    if (layout.rowBytes > tuning_.chunk)
      throw std::invalid_argument("a staged transfer's chunk must hold a whole row");
    // A frame takes at least four chunks, or the copy and the bus would hardly overlap.
    const std::size_t quarter = std::max((layout.rows + 3) / 4, leastChunk / layout.rowBytes);
    const std::size_t rows = std::min(quarter, tuning_.chunk / layout.rowBytes);
    const std::size_t count = (layout.rows + rows - 1) / rows;
    const auto visit = [&](const auto& action, std::size_t index) {
      const std::size_t place = index % places;
      const std::size_t top = index * rows;
      action(place, Chunk{pinned_ + place * tuning_.chunk, top, std::min(rows, layout.rows - top)});
    };
    constexpr std::size_t lead = 5;
    try {
      for (std::size_t i = 0; i < count + lead; ++i) {
        if (i < count) visit(fill, i);
        if (i >= lead) visit(empty, i - lead);
      }
    } catch (...) {
      crew_.finishAll();  // It must not touch the caller's memory afterwards.
      throw;
    }
    crew_.finishAll();
  }

  CopyCrew crew_;
  std::byte* pinned_;
  Tuning tuning_;
};

}  // namespace clferry
