#pragma once

// The ways up and down. `upload/` and `download/` time one of them, and `round-trip/` a pair.

#include "core/benchmarks/parts/transfer.hpp"
#include "core/engine/staged_transfer.hpp"

namespace clferry::transfers {

template <Storage storage>
class Write final : public Uploader {
 public:
  explicit Write(const Setup& setup) : Uploader(setup, 0, storage) {}

  void send(Step& step, Rows host, const DeviceFrame& device) override {
    step.phase(Phase::transfer);
    for (std::size_t top = 0; top < host.count; top += rowsInCall())
      step.await(device.write(host.part(top, rowsInCall()), {0, top}));
  }
};

template <Storage storage>
class Read final : public Downloader {
 public:
  explicit Read(const Setup& setup) : Downloader(setup, 0, storage) {}

  void receive(Step& step, const DeviceFrame& device, Rows host) override {
    for (std::size_t top = 0; top < host.count; top += rowsInCall())
      step.await(device.read(host.part(top, rowsInCall()), {0, top}));
    use(step, host);
    step.deliver({host});
  }
};

class UseHostPtr final : public Uploader {
 public:
  explicit UseHostPtr(const Setup& setup) : Uploader(setup, CL_MEM_USE_HOST_PTR) {}

  // A reused object may hold a copy of an older frame. A write from the object's own memory is the
  // specification's way to say that the host has changed it.
  void send(Step& step, Rows host, const DeviceFrame& device) override {
    if (!setup().reused()) return step.withoutEventTime();
    step.phase(Phase::transfer);
    step.await(device.write(host));
  }
};

template <cl_mem_flags flags, cl_map_flags mode>
class MapAndFill final : public Uploader {
 public:
  explicit MapAndFill(const Setup& setup) : Uploader(setup, flags) {}

  void send(Step& step, Rows host, const DeviceFrame& device) override {
    step.withoutEventTime();
    step.phase(Phase::transfer);
    const Mapping mapping = device.map(mode);
    step.phase(Phase::fill);
    copyOnHost(host, mapping.rows);
    step.phase(Phase::transfer);
    device.unmap(mapping).wait();
  }
};

/// Such a mapping must not be written, so the verifier's poison goes through one of its own.
Elsewhere mappedForReading(const DeviceFrame& device, Mapping& mapping);

/// The frame is read where the map puts it. With USE_HOST_PTR that is the program's own memory,
/// which is only valid while it is mapped.
template <cl_mem_flags flags>
class MapAndRead final : public Downloader {
 public:
  explicit MapAndRead(const Setup& setup) : Downloader(setup, flags) {}

  void receive(Step& step, const DeviceFrame& device, Rows) override {
    // Drivers differ in whether a map's event covers its copy.
    step.withoutEventTime();
    Mapping mapping = device.map(CL_MAP_READ);
    use(step, mapping.rows);
    step.deliver({mappedForReading(device, mapping)});
    step.phase(Phase::release);
    device.unmap(mapping).wait();
  }
};

/// Measured once for each kind of transfer, and then remembered from round to round.
StagedTransfer::Tuning tuningFor(const Setup& setup, Direction direction);

inline Variant variantOf(StagedTransfer::Tuning tuning, const std::string& direction) {
  return {describe(tuning),
          {{direction + "-threads", tuning.threads}, {direction + "-chunk-bytes", tuning.chunk}}};
}

class StagedUp final : public Uploader {
 public:
  explicit StagedUp(const Setup& setup) : Uploader(setup) {}

  void send(Step& step, Rows host, const DeviceFrame& device) override {
    step.withoutEventTime();
    step.phase(Phase::transfer);
    staged_.upload(host, device);
  }
  [[nodiscard]] Variant variant() const override { return variantOf(tuning_, "up"); }

 private:
  StagedTransfer::Tuning tuning_ = tuningFor(setup(), Direction::up);
  StagedTransfer staged_{setup().device.queue(), tuning_};
};

class StagedDown final : public Downloader {
 public:
  explicit StagedDown(const Setup& setup) : Downloader(setup) {}

  void receive(Step& step, const DeviceFrame& device, Rows host) override {
    step.withoutEventTime();
    staged_.download(device, host);
    use(step, host);
    step.deliver({host});
  }
  [[nodiscard]] Variant variant() const override { return variantOf(tuning_, "down"); }

 private:
  StagedTransfer::Tuning tuning_ = tuningFor(setup(), Direction::down);
  StagedTransfer staged_{setup().device.queue(), tuning_};
};

}  // namespace clferry::transfers
