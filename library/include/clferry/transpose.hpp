// The fastest transpose for a device, on the caller's own queue and buffers.
#pragma once

#include <filesystem>
#include <memory>
#include <span>

#include "clferry/frame.hpp"

namespace clferry::v1 {

/// The kernel behind `transpose/tuned`. One thread may use an object at a time.
class CLFERRY_API Transpose {
 public:
  /// Builds and times the variants for the queue's device, and keeps the fastest that transposes a
  /// test pattern exactly, or else a plain kernel that does. That takes seconds, and room for two
  /// frames on the device. With a `tuningFolder` the winner is kept there, and the next time it is
  /// only checked. The queue is retained.
  Transpose(cl_command_queue queue, Shape shape, const std::filesystem::path& tuningFolder = {});
  /// The same for two axes of a volume. The output then has the shape `volume.transposed(axes)`.
  static Transpose ofVolume(cl_command_queue queue, Volume volume, Axes axes,
                            const std::filesystem::path& tuningFolder = {});
  ~Transpose();
  Transpose(const Transpose&) = delete;
  Transpose& operator=(const Transpose&) = delete;
  Transpose(Transpose&&) noexcept;
  Transpose& operator=(Transpose&&) noexcept;

  /// Enqueues the kernel behind the events in `after`, and does not wait. `done`, if given, gets
  /// an event that the caller releases.
  ///
  /// Each buffer holds its frame from its start, tightly packed, and they do not overlap. The host
  /// memory of a CL_MEM_USE_HOST_PTR buffer must start on a multiple of 64 bytes.
  void enqueue(cl_mem in, cl_mem out, std::span<const cl_event> after = {},
               cl_event* done = nullptr);

  /// The winner in words, such as "GPU form, 64×64 tiles, groups of 256×1".
  [[nodiscard]] std::string variant() const;

 private:
  struct State;
  explicit Transpose(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

}  // namespace clferry::v1
