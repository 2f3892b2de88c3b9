#pragma once

#include <array>

#include "core/benchmarks/parts/host_array.hpp"

namespace clferry {

/// Plain C++ on one core, from one host array to another. `Loop::run` is given the pixels as spans
/// of a type of their size.
template <class Loop>
class HostRoute final : public Route {
 public:
  explicit HostRoute(const Setup& setup)
      : shape_(setup.shape()),
        in_(setup),
        out_(setup.withShape(setup.workload.results(setup.settings).at(0).shape)) {}

  void load(const Frame& frame) override { in_.assign(frame); }

  void step(Step& step) override {
    switch (bytesPerPixel(shape_.pixel)) {
      case 1: run<std::uint8_t>(); break;
      case 2: run<std::uint16_t>(); break;
      case 4: run<std::uint32_t>(); break;
      case 8: run<std::uint64_t>(); break;
      default: run<std::array<std::uint32_t, 4>>();
    }
    step.deliver({out_.rows()});
  }

 private:
  template <class Pixel>
  void run() {
    const auto pixelsOf = [this](const HostArray& array) {
      // NOLINTNEXTLINE(*-reinterpret-cast): the memory is from malloc, so it holds any type.
      return std::span(reinterpret_cast<Pixel*>(array.rows().start), shape_.size.pixels());
    };
    Loop::template run<Pixel>(pixelsOf(in_), pixelsOf(out_), shape_.size);
  }

  Shape shape_;
  HostArray in_;
  HostArray out_;
};

}  // namespace clferry
