#include "core/engine/staged_transfer.hpp"

#include <atomic>
#include <stdexcept>

#include <fmt/format.h>

#include "core/base/numbers.hpp"

namespace clferry {
namespace {

using Tuning = StagedTransfer::Tuning;

Tuning checked(Tuning tuning) {
  if (tuning.pinned() == 0 || tuning.pinned() > StagedTransfer::mostPinned) {
    throw std::invalid_argument("a staged transfer cannot have " + describe(tuning));
  }
  return tuning;
}

std::vector<Tuning> candidatesFor(Shape shape) {
  const std::size_t cores = std::min<std::size_t>(usableCores(), 16);
  std::vector<Tuning> candidates;
  for (const Bytes kibibytes : {256U, 1024U, 2048U}) {
    const Bytes chunk = kibibytes << 10;
    if (chunk < shape.rowBytes()) continue;
    const std::size_t chunks = divideUp(shape.bytes(), chunk);
    for (const std::size_t share : {cores, cores * 3 / 4, cores / 2, cores / 4}) {
      const Tuning tuning{std::clamp<std::size_t>(share, 1, chunks), chunk};
      if (candidates.empty() || candidates.back().threads != tuning.threads ||
          candidates.back().chunk != chunk) {
        candidates.push_back(tuning);
      }
    }
    if (chunks == 1) break;
  }
  return candidates;
}

}  // namespace

class StagedTransfer::ChunkPair {
 public:
  struct Chunk {
    std::size_t top = 0;
    Rows pinned;
  };

  ChunkPair(std::span<std::byte> places, Shape shape, std::atomic<std::size_t>& nextRow)
      : places_(places), shape_(shape), nextRow_(&nextRow) {}

  /// The next rows that no thread has, in this thread's other place.
  std::optional<Chunk> claim() {
    const std::size_t size = places_.size() / 2;
    const std::size_t rows = size / shape_.rowBytes();
    const std::size_t top = nextRow_->fetch_add(rows);
    if (top >= shape_.size.height) return std::nullopt;
    return Chunk{top,
                 {&places_[claims_++ % 2 * size], shape_.rowBytes(),
                  std::min(rows, shape_.size.height - top)}};
  }

 private:
  std::span<std::byte> places_;
  Shape shape_;
  std::atomic<std::size_t>* nextRow_;
  std::size_t claims_ = 0;
};

StagedTransfer::StagedTransfer(const cl::CommandQueue& queue, Tuning tuning)
    : tuning_(checked(tuning)), ring_(queue, tuning.pinned()), threads_(tuning.threads) {}

void StagedTransfer::withEveryThread(const DeviceFrame& frame,
                                     const std::function<void(ChunkPair&)>& work) {
  if (frame.shape().rowBytes() > tuning_.chunk) {
    throw std::invalid_argument("a staged transfer's chunk must hold a whole row");
  }
  std::atomic<std::size_t> nextRow = 0;
  try {
    threads_.forEach(tuning_.threads, [&](std::size_t thread) {
      ChunkPair chunks(ring_.bytes().subspan(2 * thread * tuning_.chunk, 2 * tuning_.chunk),
                       frame.shape(), nextRow);
      work(chunks);
    });
  } catch (...) {
    frame.queue().finish();  // No command may outlive the call.
    throw;
  }
  frame.queue().finish();
}

void StagedTransfer::upload(ConstRows source, const DeviceFrame& destination) {
  withEveryThread(destination, [&](ChunkPair& chunks) {
    // The commands that read this thread's two places, older first.
    std::array<cl::Event, 2> inFlight;
    while (const auto chunk = chunks.claim()) {
      if (inFlight[0]() != nullptr) inFlight[0].wait();
      copyRows(source.part(chunk->top, chunk->pinned.count), chunk->pinned);
      inFlight = {inFlight[1], destination.write(chunk->pinned, {0, chunk->top}, Blocking::no)};
      destination.queue().flush();
    }
    for (const cl::Event& event : inFlight) {
      if (event() != nullptr) event.wait();
    }
  });
}

void StagedTransfer::download(const DeviceFrame& source, Rows destination) {
  withEveryThread(source, [&](ChunkPair& chunks) {
    const auto fetch = [&] {
      const auto chunk = chunks.claim();
      const cl::Event event =
          chunk ? source.read(chunk->pinned, {0, chunk->top}, Blocking::no) : cl::Event();
      source.queue().flush();
      return std::pair(chunk, event);
    };
    for (auto next = fetch(); next.first;) {
      const auto [chunk, event] = std::exchange(next, fetch());
      event.wait();
      copyRows(chunk->pinned, destination.part(chunk->top, chunk->pinned.count));
    }
  });
}

Tuning StagedTransfer::tune(const DeviceFrame& frame, const Trial& trial) {
  using Clock = std::chrono::steady_clock;
  const auto candidates = candidatesFor(frame.shape());
  Tuning best = candidates.at(0);
  auto least = Clock::duration::max();
  for (const Tuning candidate : candidates) {
    StagedTransfer staged(frame.queue(), candidate);
    std::array<Clock::duration, 3> times{};
    for (auto& time : times) {
      const auto start = Clock::now();
      trial(staged);
      time = Clock::now() - start;
    }
    std::ranges::sort(times);
    if (times[1] < least) std::tie(least, best) = std::pair(times[1], candidate);
  }
  return best;
}

std::string describe(Tuning tuning) {
  return fmt::format("{} thread{}, {} chunks, {} pinned", tuning.threads,
                     tuning.threads == 1 ? "" : "s", formatBytes(tuning.chunk),
                     formatBytes(tuning.pinned()));
}

}  // namespace clferry
