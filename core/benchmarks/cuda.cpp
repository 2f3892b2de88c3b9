// The same jobs through CUDA, on the same card. Each is the twin of an OpenCL route, and has that
// route's phases and its verifier.

#include "core/benchmarks/parts/declare.hpp"
#include "core/benchmarks/parts/frame_reader.hpp"
#include "core/benchmarks/parts/frame_ring.hpp"
#include "core/benchmarks/parts/sample_variants.hpp"
#include "core/benchmarks/parts/tuned_kernels.hpp"
#include "core/benchmarks/workloads/filters.hpp"
#include "core/engine/cuda/cuda_kernel.hpp"
#include "core/engine/cuda/cuda_memory.hpp"
#include "kernels/sources.hpp"

namespace clferry {
namespace {

/// Its card is the thread's before any member of a subclass is made.
class CudaRoute : public Route {
 protected:
  explicit CudaRoute(const Setup& setup)
      : setup_(setup), card_(cuda::useCard(setup.device.handle())) {}

  [[nodiscard]] const Setup& setup() const { return setup_; }
  [[nodiscard]] cuda::Kernel build(const KernelVariant& variant) const {
    return {setup_.device, variant, setup_.shape(), kernels::opencl_words};
  }
  void await(Step& step, const std::function<void()>& start) const { watch_.await(step, start); }

 private:
  Setup setup_;
  [[maybe_unused]] int card_;
  cuda::Stopwatch watch_;
};

/// The frames on the host, and a buffer that is kept or made for each step.
class CudaTransfer : public CudaRoute {
 protected:
  CudaTransfer(const Setup& setup, Storage storage, Direction direction)
      : CudaRoute(setup),
        pinned_(storage == Storage::cudaPinned),
        host_(setup, storage, direction) {
    if (setup.reused()) kept_.emplace(setup.shape());
  }

  FrameRing& host() { return host_; }

  cuda::Buffer bufferFor(Step& step, const HostArray& host) const {
    if (pinned_)
      CallLog::with([&](CallLog& log) { log.name(host.rows().start, 1, "Pinned memory"); });
    if (kept_) return *kept_;
    step.phase(Phase::allocate);
    return cuda::Buffer(setup().shape());
  }

  /// A new buffer is released as the step returns.
  void done(Step& step) const {
    if (!kept_) step.phase(Phase::release);
  }

 private:
  bool pinned_;
  FrameRing host_;
  std::optional<cuda::Buffer> kept_;
};

class CudaUpload final : public CudaTransfer {
 public:
  CudaUpload(const Setup& setup, Storage storage)
      : CudaUpload(setup, storage, FrameReader(setup)) {}

  void load(const Frame& frame) override { host().load({frame}); }

  void step(Step& step) override {
    const FrameRing::Place place = host().next();
    if (host().rotates()) step.startsFrom(place.holds);
    const cuda::Buffer buffer = bufferFor(step, place.host);
    step.phase(Phase::transfer);
    await(step, [&] { buffer.startWrite(place.host.rows()); });
    step.firstUse([&] {
      reader_.start(buffer.address(), sums_.address());
      cuda::api().finish();
    });
    step.deliver({buffer.place()});
    done(step);
  }

 private:
  CudaUpload(const Setup& setup, Storage storage, const FrameReader& twin)
      : CudaTransfer(setup, storage, Direction::up),
        reader_(build(twin.variant())),
        sums_(twin.sums().shape()) {}

  cuda::Kernel reader_;
  cuda::Buffer sums_;
};

class CudaDownload final : public CudaTransfer {
 public:
  CudaDownload(const Setup& setup, Storage storage)
      : CudaTransfer(setup, storage, Direction::down), original_(setup.shape()) {}

  void load(const Frame& frame) override { original_.write(rowsOf(frame)); }

  void step(Step& step) override {
    const HostArray result = host().nextResult(step);
    const cuda::Buffer buffer = bufferFor(step, result);
    // This stands in for the kernel that would have made the frame.
    step.offTheClock([&] { original_.copyTo(buffer); });
    step.phase(Phase::transfer);
    await(step, [&] { buffer.startRead(result.rows()); });
    step.firstUse([&] { readOnHost(result.rows(), setup().threads); });
    step.deliver({result.rows()});
    done(step);
  }

 private:
  cuda::Buffer original_;
};

/// One kernel, from a cuda::Buffer or a cuda::Texture into a buffer.
template <class In>
class CudaKernelRoute final : public CudaRoute {
 public:
  CudaKernelRoute(const Setup& setup, KernelVariant (*choose)(const Setup&))
      : CudaRoute(setup),
        in_(setup.shape()),
        out_(setup.workload.results(setup.settings).at(0).shape),
        variant_(choose(setup)),
        kernel_(build(variant_)) {}

  void load(const Frame& frame) override { in_.write(rowsOf(frame)); }

  void step(Step& step) override {
    await(step, [this] { kernel_.start(in_.address(), out_.address()); });
    step.deliver({out_.place()});
  }

  [[nodiscard]] Variant variant() const override { return {describe(variant_)}; }

 private:
  In in_;
  cuda::Buffer out_;
  KernelVariant variant_;
  cuda::Kernel kernel_;
};

KernelVariant twinOfTunedTranspose(const Setup& setup) { return tunedTranspose(setup).variant(); }

KernelVariant textureSampler(const Setup& setup) {
  return sampleVariants(kernels::sample_texture, setup.shape()).front();
}

BenchmarkInfo cudaTransfer(BenchmarkInfo info) {
  info.objects = allOf<ObjectUse>();
  info.takes = {setting::hostOffset, setting::frames};
  return info;
}

}  // namespace

void addCuda(Benchmarks& list) {
  const std::size_t first = list.size();
  list.push_back(benchmark<CudaUpload>(
      cudaTransfer({.key = "upload/cuda-pageable",
                    .label = "CUDA: write",
                    .sentence = "Write ordinary memory to the same card with CUDA",
                    .path = Path::toDevice,
                    .baseline = "upload/buffer-write"}),
      Storage::ordinary));
  list.push_back(benchmark<CudaUpload>(
      cudaTransfer({.key = "upload/cuda-pinned",
                    .label = "CUDA: pinned write",
                    .sentence = "Write a frame that lives in pinned memory to the card with CUDA",
                    .path = Path::toDevice,
                    .baseline = "upload/buffer-pinned"}),
      Storage::cudaPinned));
  list.push_back(benchmark<CudaDownload>(
      cudaTransfer({.key = "download/cuda-pageable",
                    .label = "CUDA: read",
                    .sentence = "Read the frame into ordinary memory with CUDA",
                    .path = Path::toHost,
                    .baseline = "download/buffer-read"}),
      Storage::ordinary));
  list.push_back(benchmark<CudaDownload>(
      cudaTransfer({.key = "download/cuda-pinned",
                    .label = "CUDA: pinned read",
                    .sentence = "Read the frame into pinned memory with CUDA",
                    .path = Path::toHost,
                    .baseline = "download/buffer-pinned"}),
      Storage::cudaPinned));
  list.push_back(benchmark<CudaKernelRoute<cuda::Buffer>>(
      workloads::transpose(),
      {.key = "transpose/cuda",
       .label = "CUDA: tuned transpose",
       .sentence = "Transpose a buffer with the tuned kernel, built as CUDA C",
       .takes = {setting::axes},
       .baseline = "transpose/tuned"},
      twinOfTunedTranspose));
  list.push_back(benchmark<CudaKernelRoute<cuda::Texture>>(
      workloads::sample(),
      {.key = "sample/cuda-texture",
       .label = "CUDA: by a texture",
       .sentence = "Turn and enlarge a CUDA texture with its linear filter",
       .memory = Memory::image,
       .baseline = "sample/image"},
      textureSampler));
  list.back().tolerance = Tolerance::sampler;
  for (Benchmark& each : std::span(list).subspan(first)) each.info.technique = Technique::cuda;
}

}  // namespace clferry
