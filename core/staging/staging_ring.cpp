#include "core/staging/staging_ring.hpp"

#include <array>
#include <atomic>
#include <optional>
#include <stdexcept>
#include <utility>

namespace clferry {

class StagingRing::ChunkPair {
 public:
  struct Chunk {
    std::size_t top = 0;
    Rows pinned;
  };

  ChunkPair(std::span<std::byte> places, ConstRows all, std::atomic<std::size_t>& nextRow)
      : places_(places), all_(all), nextRow_(&nextRow) {}

  /// The next rows that no thread has, in this thread's other place.
  std::optional<Chunk> claim() {
    const std::size_t size = places_.size() / 2;
    const std::size_t rows = size / all_.rowBytes;
    const std::size_t top = nextRow_->fetch_add(rows);
    if (top >= all_.count) return std::nullopt;
    return Chunk{top,
                 {&places_[claims_++ % 2 * size], all_.rowBytes, std::min(rows, all_.count - top)}};
  }

 private:
  std::span<std::byte> places_;
  ConstRows all_;
  std::atomic<std::size_t>* nextRow_;
  std::size_t claims_ = 0;
};

void StagingRing::withEveryThread(ConstRows rows, const std::function<void(ChunkPair&)>& work) {
  if (rows.rowBytes > tuning_.chunk) {
    throw std::invalid_argument("a staged transfer's chunk must hold a whole row");
  }
  std::atomic<std::size_t> nextRow = 0;
  threads_.forEach(tuning_.threads, [&](std::size_t thread) {
    ChunkPair chunks(pinned_.subspan(2 * thread * tuning_.chunk, 2 * tuning_.chunk), rows, nextRow);
    work(chunks);
  });
}

void StagingRing::upload(ConstRows source, const Send& send) {
  withEveryThread(source, [&](ChunkPair& chunks) {
    // The commands that read this thread's two places, older first.
    std::array<Wait, 2> inFlight;
    while (const auto chunk = chunks.claim()) {
      if (inFlight[0]) inFlight[0]();
      copyRows(source.part(chunk->top, chunk->pinned.count), chunk->pinned);
      inFlight[0] = std::exchange(inFlight[1], send(chunk->pinned, chunk->top));
    }
    for (const Wait& wait : inFlight) {
      if (wait) wait();
    }
  });
}

void StagingRing::download(Rows destination, const Send& send) {
  withEveryThread(destination, [&](ChunkPair& chunks) {
    const auto fetch = [&] {
      const auto chunk = chunks.claim();
      return std::pair(chunk, chunk ? send(chunk->pinned, chunk->top) : Wait());
    };
    for (auto next = fetch(); next.first;) {
      const auto [chunk, wait] = std::exchange(next, fetch());
      wait();
      copyRows(chunk->pinned, destination.part(chunk->top, chunk->pinned.count));
    }
  });
}

}  // namespace clferry
