#include "core/benchmarks/parts/legs.hpp"

namespace clferry::legs {

StagedTransfer::Tuning tuningFor(const Setup& setup, Direction direction) {
  const Shape shape = setup.shape();
  const std::tuple key(setup.device.info().index, setup.memory, shape.rowBytes(), shape.size.height,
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
