#include "core/engine/control.hpp"

#include <cstring>

#include "core/base/statistics.hpp"

namespace clferry {
namespace {

Nanos medianTimeOf(const std::function<void()>& copy) {
  using Clock = std::chrono::steady_clock;
  const auto until = Clock::now() + std::chrono::milliseconds(1);
  std::vector<Nanos> times;
  while (times.size() < 3 || Clock::now() < until) {
    const auto began = Clock::now();
    copy();
    times.push_back(std::max<Nanos>(Clock::now() - began, Nanos{1}));
  }
  return std::chrono::round<Nanos>(median(times));
}

}  // namespace

Control ControlCopy::measure(const Frame& frame) {
  // More would make every round wait.
  const std::size_t size = std::min(frame.bytes().size(), std::size_t{16} << 20);
  if (target_.bytes().size() != size) target_ = HostMemory(size);
  const auto copy = [&](std::size_t from, std::size_t to) {
    std::memcpy(target_.bytes().data() + from, frame.bytes().data() + from, to - from);
  };
  const std::size_t parts = threads_->size();
  return {medianTimeOf([&] { copy(0, size); }), medianTimeOf([&] {
            threads_->forEach(
                parts, [&](std::size_t i) { copy(size * i / parts, size * (i + 1) / parts); });
          })};
}

}  // namespace clferry
