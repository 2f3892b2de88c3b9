#pragma once

#include "core/engine/benchmark.hpp"
#include "core/user_kernel/worker/checks/guarded_buffer.hpp"
#include "core/user_kernel/worker/compiler.hpp"

namespace clferry::user {

/// What all the cases of one kernel are made from.
struct Material {
  Description description;
  Data data;
  std::map<std::string, Compiler> compilers{};  ///< By source: the user's, and each rewrite's.
};

/// The host code that the user did not write: one configuration of some launches, with their
/// buffers, for frames of one size.
class Launcher {
 public:
  /// Throws InputError for a kernel that does not build or bind, and Unsupported for one that the
  /// device cannot launch. A configuration with a rewrite brings its own launches.
  Launcher(const Device& device, Material& material, std::span<const Launch> launches,
           const Configuration& configuration, Size frame, Guards guards);

  /// Each buffer's zones get a byte of their own, or a copy from one zone to another would not
  /// show.
  void poisonGuards(std::byte poison);
  /// Writes the frame and the tables.
  void load(const Frame& frame);
  /// From now on the frame comes from `in`, and the first result goes to `out`.
  void useEnds(const cl::Memory& in, const cl::Memory& out);

  /// Whether a buffer must be given its start again before each launch.
  [[nodiscard]] bool changesInPlace() const { return !starts_.empty(); }
  // Both only enqueue, on a queue that is in order.
  void restore(const cl::CommandQueue& queue, const std::vector<cl::Event>& after = {});
  std::vector<cl::Event> launch(const cl::CommandQueue& queue,
                                const std::vector<cl::Event>& after = {});
  /// Restores, launches and waits, on the device's own queue.
  void runOnce();

  [[nodiscard]] std::span<const GuardedBuffer> buffers() const { return buffers_; }
  [[nodiscard]] std::vector<const GuardedBuffer*> results() const;
  /// What a buffer that is only read must still hold.
  [[nodiscard]] std::span<const std::byte> startOf(const Buffer& buffer, const Frame& frame) const;
  [[nodiscard]] std::vector<Geometry> geometries() const;
  /// The ranges, the groups, and the most memory that any of the kernels takes.
  [[nodiscard]] Variant variant() const;

 private:
  // NOLINTNEXTLINE(bugprone-exception-escape): the bindings' own moves may throw.
  struct Ready {
    cl::Kernel kernel;
    Geometry geometry;
    std::map<cl_uint, std::string> buffers{};  ///< Their names, by argument.
  };

  void prepare(const Launch& launch, const cl::Program& program, const Configuration& configuration,
               Size frame);
  void pass(Ready& ready, cl_uint index, const Argument& argument);

  const Device* device_;
  const Material* material_;
  std::vector<GuardedBuffer> buffers_;
  /// Of the buffers that change in place, by their names.
  std::map<std::string, GuardedBuffer> starts_;
  /// What a buffer's name stands for, and what its start is copied from.
  std::map<std::string, cl::Memory> objects_;
  std::map<std::string, cl::Memory> startObjects_;
  std::vector<cl::Sampler> samplers_;
  std::vector<Ready> launches_;
  Bytes localMemory_ = 0;
  Bytes privateMemory_ = 0;
};

}  // namespace clferry::user
