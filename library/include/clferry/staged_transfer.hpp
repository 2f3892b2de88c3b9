// Moves frames between ordinary memory and the caller's own buffers or images.
#pragma once

#include <memory>
#include <span>

#include "clferry/frame.hpp"

namespace clferry::v1 {

/// Several threads copy the frame through a small ring of pinned memory, which on a discrete GPU
/// is much faster than clEnqueueWriteBuffer or clEnqueueReadBuffer from ordinary memory. Where it
/// is not, as with small frames, the plain call is used.
///
/// Each call makes one transfer. The first calls in each direction, 52 at most, try the plain call
/// and several sizes of ring, and the rest use the fastest. A ring has up to 64 MiB of pinned
/// memory. One thread may use an object at a time.
class CLFERRY_API StagedTransfer {
 public:
  /// For frames of this shape. The queue must be in order, and is retained.
  StagedTransfer(cl_command_queue queue, Shape shape);
  /// The same for volumes, in a buffer or a 3D image.
  static StagedTransfer ofVolume(cl_command_queue queue, Volume volume);
  ~StagedTransfer();
  StagedTransfer(const StagedTransfer&) = delete;
  StagedTransfer& operator=(const StagedTransfer&) = delete;
  StagedTransfer(StagedTransfer&&) noexcept;
  StagedTransfer& operator=(StagedTransfer&&) noexcept;

  // The object is a buffer that holds the frame from its start, tightly packed, or a 2D image of
  // the frame's size. `pitch` is the distance in bytes between the host's rows, or 0 if they are
  // tightly packed. Both calls follow the queue's earlier commands, and return once all has
  // arrived.

  void upload(std::span<const std::byte> pixels, cl_mem destination, std::size_t pitch = 0);
  void download(cl_mem source, std::span<std::byte> pixels, std::size_t pitch = 0);

 private:
  struct State;
  explicit StagedTransfer(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

}  // namespace clferry::v1
