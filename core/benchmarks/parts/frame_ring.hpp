#pragma once

#include <memory>

#include "core/base/direction.hpp"
#include "core/benchmarks/parts/host_array.hpp"
#include "core/engine/step.hpp"

namespace clferry {

/// The places in host memory that a route's frames take in turn. With `--frames different` they are
/// so many that each has left the caches when its turn comes again.
class FrameRing {
 public:
  struct Place {
    HostArray host;
    Frame holds;  ///< What was loaded there.
  };

  /// With at least `least` places.
  FrameRing(const Setup& setup, Storage storage, Direction direction, std::size_t least = 1);

  /// Fills the places with these frames in turn. Except in a job, each
  /// of many places has its pixels moved on by one more, so that no two neighbours are alike.
  void load(const std::vector<Frame>& frames);

  [[nodiscard]] HostArray front() const;
  [[nodiscard]] bool rotates() const { return rotates_; }
  Place next();
  /// The place for a result. The verifier is told of those that later steps will fill.
  HostArray nextResult(Step& step);

 private:
  struct Store;

  [[nodiscard]] Frame contentsOf(std::size_t place) const;

  std::shared_ptr<Store> store_;
  bool rotates_ = false;
  bool shifts_ = false;
};

}  // namespace clferry
