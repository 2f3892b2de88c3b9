#include "core/benchmarks/parts/transfers.hpp"

#include "core/engine/tuning/search.hpp"

namespace clferry::transfers {

Elsewhere mappedForReading(const DeviceFrame& device, Mapping& mapping) {
  return {device.shape(), [&](Rows rows) { copyRows(mapping.rows, rows); },
          [&](ConstRows rows) {
            device.unmap(mapping).wait();
            mapping = device.map(CL_MAP_WRITE);
            copyRows(rows, mapping.rows);
            device.unmap(mapping).wait();
            mapping = device.map(CL_MAP_READ);
          }};
}

StagedTransfer::Tuning tuningFor(const Setup& setup, Direction direction) {
  const Shape shape = setup.shape();
  const std::tuple key(setup.memory, shape.rowBytes(), shape.size.rows(), direction,
                       setup.settings[setting::frames]);
  auto& tunings =
      setup.device.kept<std::map<std::decay_t<decltype(key)>, StagedTransfer::Tuning>>();
  if (tunings.contains(key)) return tunings[key];
  FrameRing ring(setup, Storage::ordinary, direction);
  const DeviceFrame frame(setup.device, setup.memory, shape);
  frame.write(ring.front().rows()).wait();
  const std::vector candidates = StagedTransfer::candidatesFor(shape);
  // Pinning is slow, so they all use the memory of the largest.
  StagedTransfer staged(frame.queue(),
                        std::ranges::max(candidates, {}, &StagedTransfer::Tuning::chunk));
  std::optional<std::size_t> current;
  const auto time = [&](std::size_t candidate) -> Nanos {
    if (std::exchange(current, candidate) != candidate) staged.retune(candidates[candidate]);
    const Rows host = ring.next().host.rows();
    const auto start = std::chrono::steady_clock::now();
    direction == Direction::up ? staged.upload(host, frame) : staged.download(frame, host);
    return std::chrono::steady_clock::now() - start;
  };
  const Search search{candidates.size(), time, std::chrono::milliseconds(100)};
  return tunings[key] = candidates[fastestFirst(search).front()];
}

}  // namespace clferry::transfers
