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
  const std::tuple key(setup.device.info().index, setup.memory, shape.rowBytes(), shape.size.rows(),
                       direction);
  thread_local std::map<std::decay_t<decltype(key)>, StagedTransfer::Tuning> tunings;
  if (!tunings.contains(key)) {
    const HostArray host(setup);
    const DeviceFrame frame(setup.device, setup.memory, shape);
    frame.write(host.rows()).wait();
    tunings[key] = StagedTransfer::tune(frame, [&](StagedTransfer& staged) {
      direction == Direction::up ? staged.upload(host.rows(), frame)
                                 : staged.download(frame, host.rows());
    });
  }
  return tunings[key];
}

}  // namespace clferry::legs
