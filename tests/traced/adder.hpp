#pragma once

#include <future>

#include "tests/traced/bench.hpp"

namespace traced {

constexpr std::size_t wordsPerMiB = (std::size_t{1} << 20) / sizeof(cl_uint);

/// A buffer of zeros, and the kernel `add_one`, which adds 1 to each word after `rounds` of work.
struct Adder {
  static constexpr std::size_t group = 64;

  Adder(const Bench& bench, std::size_t words, cl_uint rounds = 0);

  void launch() const;
  [[nodiscard]] cl::Event launchAfter(const std::vector<cl::Event>& earlier) const;
  /// Both block, and go from and to `host`.
  void write() const;
  void read();
  [[nodiscard]] bool allAre(cl_uint value) const;
  [[nodiscard]] std::size_t bytes() const { return host.size() * sizeof(cl_uint); }

  std::vector<cl_uint> host;
  cl::CommandQueue queue;
  cl::Buffer buffer;
  cl::Kernel kernel;
};

/// A command buffer (cl_khr_command_buffer) that holds one launch of an adder.
class RecordedLaunch {
 public:
  explicit RecordedLaunch(const Adder& adder);
  void enqueue(cl::Event* event = nullptr) const;

 private:
  cl_platform_id platform_;
  std::shared_ptr<_cl_command_buffer_khr> commands_;
};

/// Does the work in the event's callback.
std::future<void> whenComplete(cl::Event event, std::function<void()> work);

}  // namespace traced
