// Plain copies within one memory. The best of them is the limit for any work there.

#include <cstring>

#include "core/benchmarks/parts/copy_kernel.hpp"
#include "core/benchmarks/parts/enqueue_copy.hpp"
#include "core/benchmarks/parts/host_route.hpp"
#include "core/benchmarks/parts/tuned_kernels.hpp"

namespace clferry {
namespace {

struct Memcpy {
  template <class Pixel>
  static void run(std::span<const Pixel> in, std::span<Pixel> out, const Settings&) {
    std::memcpy(out.data(), in.data(), in.size_bytes());
  }
};

/// An optimiser may vectorise this loop, or replace it with a call to memcpy.
struct CopyLoop {
  template <class Pixel>
  static void run(std::span<const Pixel> in, std::span<Pixel> out, const Settings&) {
    for (std::size_t i = 0; i < in.size(); ++i) out[i] = in[i];
  }
};

Kernel rowPerItem(const Setup& setup) {
  return kernelInLine(setup, "a row an item", kernels::copy_rows, setup.shape().size.rows(), 32);
}

}  // namespace

void addCopy(Benchmarks& list) {
  list.push_back(benchmark<HostRoute<Memcpy>>(
      {.key = "copy/memcpy",
       .label = "Host memcpy",
       .sentence = "Copy the frame on the host with memcpy, on one core",
       .path = Path::onHost,
       .memory = Memory::host,
       .reference = true}));
  list.push_back(benchmark<HostRoute<CopyLoop>>(
      {.key = "copy/host-loop",
       .label = "Host loop",
       .sentence = "Copy the frame on the host with a C++ loop, on one core",
       .path = Path::onHost,
       .memory = Memory::host}));
  list.push_back(
      benchmark<EnqueueCopy>({.key = "copy/enqueue",
                              .label = "Driver's copy",
                              .sentence = "Copy one buffer to another with clEnqueueCopyBuffer",
                              .reference = true}));
  list.push_back(
      kernelBenchmark(workloads::copy(),
                      {.key = "copy/row-per-item",
                       .label = "A row for each item",
                       .sentence = "Copy one buffer to another with one row for each work-item",
                       .takes = {setting::workGroup}},
                      rowPerItem));
  list.push_back(
      kernelBenchmark(workloads::copy(),
                      {.key = "copy/pixel-per-item",
                       .label = "A pixel for each item",
                       .sentence = "Copy one buffer to another with one pixel for each work-item",
                       .takes = {setting::workGroup}},
                      copyKernel));
  list.push_back(kernelBenchmark(
      workloads::copy(),
      {.key = "copy/tuned",
       .label = "Tuned copy",
       .sentence = "Copy one buffer to another with the fastest kernel for this device",
       .reference = true,
       .technique = Technique::tuned},
      tunedCopy));
}

}  // namespace clferry
