#pragma once

#include <optional>

#include "core/benchmarks/parts/copy_kernel.hpp"
#include "core/benchmarks/parts/frame_ring.hpp"
#include "core/benchmarks/parts/host_array.hpp"

namespace clferry {

/// The two ends of one transfer in one step. New ones are released with this, object first.
struct Ends {
  HostArray host;
  DeviceFrame device;
};

/// One way for a frame to cross between the host and the device. It supplies the ends, new or kept
/// as the case's settings say; a subclass supplies the calls.
class Transfer {
 public:
  Transfer(const Setup& setup, cl_mem_flags flags, Storage storage, Direction direction);
  virtual ~Transfer() = default;
  Transfer(const Transfer&) = delete;
  Transfer& operator=(const Transfer&) = delete;

  /// Ends a step. Whatever was new is released as the step returns, and so within its time.
  void done(Step& step) const;
  [[nodiscard]] virtual Variant variant() const { return {}; }

 protected:
  [[nodiscard]] const Setup& setup() const { return setup_; }
  /// Null where each step takes fresh pages.
  [[nodiscard]] FrameRing* keptHost() { return host_ ? &*host_ : nullptr; }
  /// The rows that one call moves: a slab's, or all.
  [[nodiscard]] std::size_t rowsInCall() const {
    const Size size = setup_.shape().size;
    return std::size_t{size.height} * setup_.settings[setting::slab].value_or(size.depth);
  }
  [[nodiscard]] HostArray freshHost(Step& step) const;
  [[nodiscard]] DeviceFrame objectFor(Step& step, const HostArray& host) const;

 private:
  [[nodiscard]] DeviceFrame newObject(const HostArray& host) const;

  Setup setup_;
  cl_mem_flags flags_;
  std::optional<FrameRing> host_;
  std::optional<DeviceFrame> object_;
};

class Uploader : public Transfer {
 public:
  explicit Uploader(const Setup& setup, cl_mem_flags flags = 0, Storage storage = Storage::ordinary)
      : Transfer(setup, CL_MEM_READ_ONLY | flags, storage, Direction::up) {}

  void load(const Frame& frame);
  /// Returns once the commands that bring the frame to `Ends::device` have completed.
  Ends upload(Step& step);

 private:
  virtual void send(Step& step, Rows host, const DeviceFrame& device) = 0;

  Frame frame_;
};

class Downloader : public Transfer {
 public:
  explicit Downloader(const Setup& setup, cl_mem_flags flags = 0,
                      Storage storage = Storage::ordinary)
      : Transfer(setup, setup.inJob ? flags : CL_MEM_WRITE_ONLY | flags, storage, Direction::down) {
  }

  /// For the device to fill.
  Ends ends(Step& step);
  /// Brings the frame back as `phase`, reads every byte of it and delivers it.
  void download(Step& step, const Ends& ends, const Phase& phase);

 protected:
  /// Ends with `use` on the rows where the frame then is, and delivers them.
  virtual void receive(Step& step, const DeviceFrame& device, Rows host) = 0;
  /// A job ends without it, once the result is in the program's memory.
  void use(Step& step, ConstRows rows) const;
};

/// What the two transfers of a round trip chose for themselves.
Variant bothWays(const Transfer& up, const Transfer& down);

/// One frame at a time: up, through the device's work and down.
template <class Up, class Down>
class RoundTrip : public Route {
 public:
  RoundTrip(const Setup& up, const Setup& down, DeviceWork work)
      : work_(std::move(work)), up_(up), down_(down) {}
  explicit RoundTrip(const Setup& setup) : RoundTrip(setup, setup, copying(setup)) {}

  void load(const Frame& frame) override { up_.load(frame); }

  void step(Step& step) override {
    const Ends in = up_.upload(step);
    const Ends out = down_.ends(step);
    step.phase(Phase::work);
    for (const cl::Event& event : work_(in.device, out.device, in.device.queue(), {}))
      step.await(event);
    down_.download(step, out, Phase::download);
    down_.done(step);
  }

  [[nodiscard]] Variant variant() const override { return bothWays(up_, down_); }

 private:
  DeviceWork work_;
  Up up_;
  Down down_;
};

}  // namespace clferry
