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
      : settings_(setup.settings),
        in_(setup),
        out_(setup.withShape(setup.workload.results(setup.settings).at(0).shape)) {}

  void load(const Frame& frame) override { in_.assign(frame); }

  void step(Step& step) override {
    withCarrier(settings_.shape.pixel, [this]<class Pixel>(Pixel) { this->run<Pixel>(); });
    logOtherWork("C++ loop", "on one core of the host, with no OpenCL");
    step.deliver({out_.rows()});
  }

 private:
  template <class Pixel>
  void run() {
    const auto pixelsOf = [this](const HostArray& array) {
      // NOLINTNEXTLINE(*-reinterpret-cast): the memory is from malloc, so it holds any type.
      return std::span(reinterpret_cast<Pixel*>(array.rows().start), settings_.shape.size.pixels());
    };
    Loop::template run<Pixel>(pixelsOf(in_), pixelsOf(out_), settings_);
  }

  Settings settings_;
  HostArray in_;
  HostArray out_;
};

}  // namespace clferry
