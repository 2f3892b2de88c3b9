#include "core/engine/staged_transfer.hpp"

#include <bit>
#include <stdexcept>

#include <fmt/format.h>

#include "core/base/numbers.hpp"
#include "core/base/system/cores.hpp"
#include "core/engine/calls/call_log.hpp"

namespace clferry {
namespace {

using Tuning = StagedTransfer::Tuning;

Tuning checked(Tuning tuning) {
  if (tuning.threads == 0 || tuning.chunk == 0 || tuning.pinned() > StagedTransfer::mostPinned) {
    throw std::invalid_argument("a staged transfer cannot have " + describe(tuning));
  }
  return tuning;
}

StagingRing::Wait flushed(const cl::Event& event, const DeviceFrame& frame) {
  frame.queue().flush();
  // NOLINTNEXTLINE(bugprone-exception-escape): the bindings' own moves may throw.
  return [event] { event.wait(); };
}

/// No command may outlive the call.
void thenFinish(const DeviceFrame& frame, const auto& transfer) {
  try {
    transfer();
  } catch (...) {
    frame.queue().finish();
    throw;
  }
  frame.queue().finish();
}

}  // namespace

StagedTransfer::StagedTransfer(const cl::CommandQueue& queue, Tuning tuning)
    : pinned_(queue, checked(tuning).pinned()) {
  retune(tuning);
}

void StagedTransfer::retune(Tuning tuning) { ring_.emplace(pinned_.bytes().data(), tuning); }

void StagedTransfer::upload(ConstRows source, const DeviceFrame& destination) {
  thenFinish(destination, [&] {
    ring_->upload(source.start, {source.rowBytes, source.count, source.pitch}, [&](auto chunk) {
      const Rows pinned{chunk.pinned, source.rowBytes, chunk.rows};
      logHostCopy(pinned.bytes().size(), source.start, chunk.pinned);
      return flushed(destination.write(pinned, {0, chunk.top}, Blocking::no), destination);
    });
  });
}

void StagedTransfer::download(const DeviceFrame& source, Rows destination) {
  thenFinish(source, [&] {
    const StagingRing::Layout layout{destination.rowBytes, destination.count, destination.pitch};
    ring_->download(destination.start, layout, [&](auto chunk) {
      const Rows pinned{chunk.pinned, layout.rowBytes, chunk.rows};
      auto wait = flushed(source.read(pinned, {0, chunk.top}, Blocking::no), source);
      logHostCopy(pinned.bytes().size(), chunk.pinned, destination.start);
      return wait;
    });
  });
}

std::vector<Tuning> StagedTransfer::candidatesFor(Shape shape) {
  const std::size_t cores = std::min<std::size_t>(usableCores(), 16);
  // A thread with less than this to copy does not repay waking it.
  const std::size_t mostThreads = divideUp(shape.bytes(), Bytes{64} << 10);
  const Bytes least = std::max(StagingRing::leastChunk, std::bit_ceil(shape.rowBytes()));
  const Bytes largest =
      std::min(std::bit_ceil(shape.bytes() / 4), mostPinned / StagingRing::places);
  std::vector<Tuning> candidates;
  for (const Bytes chunk : {largest / 2, largest / 4, largest}) {
    for (const std::size_t share : {cores * 3 / 4, cores / 2, cores / 4, cores}) {
      const Tuning tuning{std::clamp<std::size_t>(share, 1, mostThreads), std::max(chunk, least)};
      const auto same = [&](Tuning other) {
        return other.threads == tuning.threads && other.chunk == tuning.chunk;
      };
      if (std::ranges::none_of(candidates, same)) candidates.push_back(tuning);
    }
  }
  return candidates;
}

std::string describe(Tuning tuning) {
  return fmt::format("{} thread{}, {} chunks, {} pinned", tuning.threads,
                     tuning.threads == 1 ? "" : "s", formatBytes(tuning.chunk),
                     formatBytes(tuning.pinned()));
}

}  // namespace clferry
