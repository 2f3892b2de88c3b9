#pragma once

// The headers that advice writes take the text of this namespace as it is. So it is C++17, and
// needs nothing but the standard library and the thread pool.

#include <array>
#include <atomic>
#include <cstddef>
#include <cstring>
#include <stdexcept>

#include "core/staging/thread_pool.hpp"

namespace clferry {

/// Moves rows between ordinary memory and a device, at close to the pinned rate.
///
/// A driver does this through pinned memory too, but copies on one thread, which is far slower
/// than the bus. Here each of several threads owns two chunks of a small pinned ring, and copies
/// one while the other is in flight.
class StagingRing {
 public:
  struct Tuning {
    std::size_t threads = 1;
    std::size_t chunk = std::size_t{1} << 20;  ///< In bytes. It must hold at least one row.

    [[nodiscard]] std::size_t pinned() const { return 2 * threads * chunk; }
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
  /// Starts a chunk's command, and gives the way to wait for it. Several threads call it at once.
  using Send = std::function<Wait(Chunk)>;

  /// `pinned` must hold `tuning.pinned()` bytes, and outlive the ring.
  StagingRing(std::byte* pinned, Tuning tuning)
      : pinned_(pinned), tuning_(tuning), threads_(tuning.threads) {}

  // Both return when all the data has arrived. After an exception, commands may be in flight.

  void upload(const std::byte* source, Layout layout, const Send& send) {
    withEveryThread(layout, [&](const auto& claim) {
      // The commands that read this thread's two places, older first.
      std::array<Wait, 2> inFlight;
      for (Chunk chunk = claim(); chunk.rows > 0; chunk = claim()) {
        if (inFlight[0]) inFlight[0]();
        copy(source + chunk.top * layout.pitch, layout.pitch, chunk.pinned,
             {layout.rowBytes, chunk.rows, layout.rowBytes});
        inFlight[0] = std::exchange(inFlight[1], send(chunk));
      }
      for (const Wait& wait : inFlight) {
        if (wait) wait();
      }
    });
  }

  void download(std::byte* destination, Layout layout, const Send& send) {
    withEveryThread(layout, [&](const auto& claim) {
      const auto fetch = [&] {
        const Chunk chunk = claim();
        return std::pair(chunk, chunk.rows > 0 ? send(chunk) : Wait());
      };
      for (auto next = fetch(); next.first.rows > 0;) {
        const auto [chunk, wait] = std::exchange(next, fetch());
        wait();
        copy(chunk.pinned, layout.rowBytes, destination + chunk.top * layout.pitch,
             {layout.rowBytes, chunk.rows, layout.pitch});
      }
    });
  }

 private:
  /// `work` is given a way to claim the next rows that no thread has, in its thread's other place.
  template <class Work>
  void withEveryThread(Layout layout, const Work& work) {
    const std::size_t rows = tuning_.chunk / layout.rowBytes;
    if (rows == 0) throw std::invalid_argument("a staged transfer's chunk must hold a whole row");
    std::atomic<std::size_t> nextRow = 0;
    threads_.forEach(tuning_.threads, [&](std::size_t thread) {
      std::size_t claims = 0;
      work([&] {
        const std::size_t top = std::min(nextRow.fetch_add(rows), layout.rows);
        return Chunk{pinned_ + (2 * thread + claims++ % 2) * tuning_.chunk, top,
                     std::min(rows, layout.rows - top)};
      });
    });
  }

  static void copy(const std::byte* from, std::size_t fromPitch, std::byte* to, Layout layout) {
    if (fromPitch == layout.rowBytes && layout.pitch == layout.rowBytes)
      layout = {layout.rowBytes * layout.rows, 1, 0};
    for (std::size_t y = 0; y < layout.rows; ++y)
      std::memcpy(to + y * layout.pitch, from + y * fromPitch, layout.rowBytes);
  }

  std::byte* pinned_;
  Tuning tuning_;
  ThreadPool threads_;
};

}  // namespace clferry
