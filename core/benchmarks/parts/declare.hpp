#pragma once

#include "core/benchmarks/workloads/moves.hpp"
#include "core/engine/benchmark.hpp"

// How a family's file makes its entries for the list.
namespace clferry {

/// A benchmark whose route is an `R`, made from the set-up and `arguments`. The workload must
/// outlive it.
template <class R, class... Arguments>
Benchmark benchmark(const Workload& workload, BenchmarkInfo info, Arguments... arguments) {
  info.work = workload.name;
  info.phases = workload.phases;
  info.framesOnDevice = workload.framesOnDevice;
  info.volumes = workload.takesVolumes ? Volumes::too : Volumes::no;
  return {std::move(info),
          [=](const Setup& setup) { return std::make_unique<R>(setup, arguments...); }, &workload};
}

/// The same for a route that brings the frame somewhere unchanged.
template <class R, class... Arguments>
Benchmark benchmark(BenchmarkInfo info, Arguments... arguments) {
  return benchmark<R>(workloads::copy(), std::move(info), arguments...);
}

}  // namespace clferry
