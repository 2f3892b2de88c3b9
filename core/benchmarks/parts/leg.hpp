#pragma once

#include <optional>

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
class Leg {
 public:
  Leg(const Setup& setup, cl_mem_flags flags, Storage storage, Direction direction);
  virtual ~Leg() = default;
  Leg(const Leg&) = delete;
  Leg& operator=(const Leg&) = delete;
  Leg(Leg&&) = delete;
  Leg& operator=(Leg&&) = delete;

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

class LegUp : public Leg {
 public:
  explicit LegUp(const Setup& setup, cl_mem_flags flags = 0, Storage storage = Storage::ordinary)
      : Leg(setup, CL_MEM_READ_ONLY | flags, storage, Direction::up) {}

  void load(const Frame& frame);
  /// Returns once the commands that bring the frame to `Ends::device` have completed.
  Ends upload(Step& step);

 private:
  virtual void send(Step& step, Rows host, const DeviceFrame& device) = 0;

  Frame frame_;
};

class LegDown : public Leg {
 public:
  /// The user's kernel may read its result too.
  explicit LegDown(const Setup& setup, cl_mem_flags flags = 0, Storage storage = Storage::ordinary)
      : Leg(setup, setup.turn.configuration == nullptr ? CL_MEM_WRITE_ONLY | flags : flags, storage,
            Direction::down) {}

  /// For the device to fill.
  Ends ends(Step& step);
  /// Brings the frame back as `phase`, reads every byte of it and delivers it.
  void download(Step& step, const Ends& ends, const Phase& phase);

 protected:
  /// Ends with `use` on the rows where the frame then is, and delivers them.
  virtual void receive(Step& step, const DeviceFrame& device, Rows host) = 0;
  /// A job with the user's kernel ends without it, once the result is in the program's memory.
  void use(Step& step, ConstRows rows) const;
};

/// What the two legs of a round trip chose for themselves.
Variant bothWays(const Leg& up, const Leg& down);

}  // namespace clferry
