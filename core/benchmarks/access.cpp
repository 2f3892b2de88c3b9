// The same reads by row, by column and in a 2D neighbourhood, from a buffer and from an image.

#include <fmt/format.h>

#include "core/benchmarks/parts/host_array.hpp"
#include "core/benchmarks/parts/kernel_route.hpp"
#include "core/benchmarks/parts/value_options.hpp"
#include "core/benchmarks/workloads/filters.hpp"
#include "kernels/sources.hpp"

namespace clferry {
namespace {

Shape resultOf(const Setup& setup) { return setup.workload.results(setup.settings).at(0).shape; }

Kernel accessKernel(const Setup& setup) {
  const Reads reads = setup.settings[setting::reads].value_or(Reads::rows);
  const Size patch = patchOf(reads);
  const auto options =
      fmt::format("{} -DACROSS={} -DDOWN={} -DTURNED={:d}", valueOptions(setup.shape().pixel),
                  patch.width, patch.height, reads == Reads::columns);
  const auto& source =
      setup.memory == Memory::image ? kernels::access_image : kernels::access_buffer;
  // A group covers a strip of one row or one column, or a square.
  const Extent group = reads == Reads::neighbourhood ? Extent{16, 16} : Extent{256, 1};
  return {setup.device, pixelPerItem(source, resultOf(setup).size, options, group), setup.shape(),
          setup.memory};
}

/// Reads an image that was made with a host-pointer flag, long after it was made.
class FlaggedImage final : public Route {
 public:
  FlaggedImage(const Setup& setup, HostFlag flag)
      : setup_(setup),
        flag_(flag),
        kernel_(accessKernel(setup)),
        host_(setup),
        out_(setup.device, Memory::buffer, resultOf(setup)) {}

  void load(const Frame& frame) override {
    image_.reset();
    host_.assign(frame);
    if (flag_ == HostFlag::allocHostPtr) {
      image_ = std::make_unique<DeviceFrame>(setup_.device, Memory::image, frame.shape(),
                                             CL_MEM_ALLOC_HOST_PTR);
      image_->write(host_.rows()).wait();
    } else {
      const cl_mem_flags flags =
          flag_ == HostFlag::useHostPtr ? CL_MEM_USE_HOST_PTR : CL_MEM_COPY_HOST_PTR;
      image_ = std::make_unique<DeviceFrame>(setup_.device, Memory::image, frame.shape(), flags,
                                             host_.rows());
    }
  }

  void step(Step& step) override {
    step.await(kernel_.run(*image_, out_));
    step.deliver({out_});
  }

  [[nodiscard]] Variant variant() const override { return {describe(kernel_.variant())}; }

 private:
  Setup setup_;
  HostFlag flag_;
  Kernel kernel_;
  HostArray host_;
  DeviceFrame out_;
  std::unique_ptr<DeviceFrame> image_;
};

BenchmarkInfo accessInfo(const std::string& name, std::string label, const std::string& from,
                         Memory memory, std::optional<HostFlag> flag = {}) {
  return {.key = "access/" + name,
          .label = std::move(label),
          .sentence = "Take the mean of 9 pixels for each pixel of " + from,
          .memory = memory,
          .flag = flag,
          .takes = {setting::reads, setting::context},
          .bufferTwin = name == "image" ? "access/buffer" : ""};
}

}  // namespace

void addAccess(Benchmarks& list) {
  list.push_back(kernelBenchmark(workloads::average(),
                                 accessInfo("buffer", "Buffer reads", "a buffer", Memory::buffer),
                                 accessKernel));
  list.push_back(kernelBenchmark(workloads::average(),
                                 accessInfo("image", "Image reads", "an image", Memory::image),
                                 accessKernel));
  for (const auto& [flag, word] : {std::pair{HostFlag::useHostPtr, "image-use-host-ptr"},
                                   {HostFlag::copyHostPtr, "image-copy-host-ptr"},
                                   {HostFlag::allocHostPtr, "image-alloc-host-ptr"}}) {
    list.push_back(benchmark<FlaggedImage>(
        workloads::average(),
        accessInfo(word, fmt::format("Image reads: {}", name(flag)),
                   fmt::format("an image made with {}", name(flag)), Memory::image, flag),
        flag));
  }
}

}  // namespace clferry
