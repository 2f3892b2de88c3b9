#include "core/benchmarks/parts/legs.hpp"

namespace clferry::legs {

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
  if (!tunings.contains(key)) {
    FrameRing ring(setup, Storage::ordinary, direction);
    const DeviceFrame frame(setup.device, setup.memory, shape);
    frame.write(ring.front().rows()).wait();
    tunings[key] = StagedTransfer::tune(frame, [&](StagedTransfer& staged) {
      const Rows host = ring.next().host.rows();
      direction == Direction::up ? staged.upload(host, frame) : staged.download(frame, host);
    });
  }
  return tunings[key];
}

}  // namespace clferry::legs
