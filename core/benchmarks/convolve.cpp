// A separable Gaussian: as two passes, with transposes between them, or fused into one.

#include "core/benchmarks/parts/convolve_variants.hpp"
#include "core/benchmarks/parts/kernel_route.hpp"
#include "core/benchmarks/parts/tuned_kernels.hpp"
#include "core/benchmarks/parts/two_way_buffer.hpp"
#include "core/benchmarks/parts/value_options.hpp"
#include "core/benchmarks/workloads/filters.hpp"
#include "kernels/sources.hpp"

namespace clferry {
namespace {

enum class Along : std::uint8_t { rows, columns };

Kernel filterPass(const Setup& setup, Along along) {
  const bool rows = along == Along::rows;
  const kernels::Source* source = rows ? &kernels::convolve_rows : &kernels::convolve_columns;
  std::string options = gaussianOptions(setup.settings);
  if (setup.memory == Memory::image) {
    source = &kernels::convolve_image;
    options += rows ? " -DDIRECTION=1,0" : " -DDIRECTION=0,1";
  }
  return {setup.device, pixelPerItem(*source, setup.shape().size, options, {32, 8}), setup.shape(),
          setup.memory, setup.memory};
}

Kernel transposePass(const Setup& setup) {
  return setup.memory == Memory::buffer ? tunedTranspose(setup) : imageTranspose(setup);
}

/// The frame, the result, and the intermediates between them, which are kept or made for each step.
class Passes : public Route {
 public:
  void load(const Frame& frame) override { in_.write(rowsOf(frame)).wait(); }

 protected:
  Passes(const Setup& setup, Shape intermediate, std::size_t count)
      : setup_(setup.withShape(intermediate)),
        count_(count),
        in_(setup.device, setup.memory, setup.shape()),
        out_(setup.device, setup.memory, setup.shape()) {}

  [[nodiscard]] const DeviceFrame& in() const { return in_; }
  [[nodiscard]] const DeviceFrame& out() const { return out_; }

  /// Allocates them, unless they are left from the step before.
  std::span<const DeviceFrame> intermediates(Step& step) {
    while (between_.size() < count_) {
      step.phase(Phase::allocate);
      between_.emplace_back(setup_.device, setup_.memory, setup_.shape()).allocateNow();
    }
    return between_;
  }

  /// Delivers the result, and releases intermediates that are not to be reused.
  void finish(Step& step) {
    step.deliver({.place = out_, .intermediates = between_});
    if (setup_.reused()) return;
    step.phase(Phase::release);
    between_.clear();
  }

 private:
  Setup setup_;
  std::size_t count_;
  DeviceFrame in_;
  DeviceFrame out_;
  std::vector<DeviceFrame> between_;
};

class RowsThenColumns : public Passes {
 public:
  explicit RowsThenColumns(const Setup& setup)
      : Passes(setup, setup.shape(), 1),
        rows_(filterPass(setup, Along::rows)),
        columns_(filterPass(setup, Along::columns)) {}

  void step(Step& step) override {
    const auto between = intermediates(step);
    step.phase(workloads::rowPass);
    step.await(rows_.run(in(), between[0]));
    step.phase(workloads::columnPass);
    step.await(columns_.run(between[0], out()));
    finish(step);
  }

 private:
  Kernel rows_;
  Kernel columns_;
};

/// Rows, a transpose, rows again, and a transpose back.
class FourPasses {
 public:
  explicit FourPasses(const Setup& setup)
      : rows_(filterPass(setup, Along::rows)),
        turn_(transposePass(setup)),
        turnedRows_(filterPass(setup.withShape(setup.shape().transposed()), Along::rows)),
        turnBack_(transposePass(setup.withShape(setup.shape().transposed()))) {}

  /// The frame, then where each pass writes.
  void run(Step& step, const std::array<const DeviceFrame*, 5>& stops) {
    step.phase(workloads::rowPass);
    step.await(rows_.run(*stops[0], *stops[1]));
    step.phase(workloads::transposePass);
    step.await(turn_.run(*stops[1], *stops[2]));
    step.phase(workloads::secondRowPass);
    step.await(turnedRows_.run(*stops[2], *stops[3]));
    step.phase(workloads::transposeBack);
    step.await(turnBack_.run(*stops[3], *stops[4]));
  }

  [[nodiscard]] Variant variant() const {
    const std::string there = describe(turn_.variant());
    const std::string back = describe(turnBack_.variant());
    return {"transposes with " + there + (back == there ? "" : "; back with " + back)};
  }

 private:
  Kernel rows_;
  Kernel turn_;
  Kernel turnedRows_;
  Kernel turnBack_;
};

class RowsTwice final : public Passes {
 public:
  explicit RowsTwice(const Setup& setup)
      : Passes(setup, setup.shape().transposed(), 2), passes_(setup) {}

  void step(Step& step) override {
    const auto turned = intermediates(step);
    passes_.run(step, {&in(), &out(), &turned.front(), &turned.back(), &out()});
    finish(step);
  }

  [[nodiscard]] Variant variant() const override { return passes_.variant(); }

 private:
  FourPasses passes_;
};

/// The same between two buffers that are kept. An image over a buffer only describes its bytes, so
/// each buffer serves as both an upright and a turned image, and new images allocate nothing.
class ImagesOverBuffers final : public Route {
 public:
  explicit ImagesOverBuffers(const Setup& setup)
      : setup_(setup),
        first_(setup.device, setup.shape()),
        second_(setup.device, setup.shape()),
        in_(setup.device, Memory::image, setup.shape()),
        passes_(setup) {}

  void load(const Frame& frame) override { in_.write(rowsOf(frame)).wait(); }

  void step(Step& step) override {
    if (images_.empty()) {
      step.phase(Phase::allocate);
      images_ = {first_.upright(), second_.turned(), first_.turned(), second_.upright()};
    }
    passes_.run(step, {&in_, &images_.at(0), &images_.at(1), &images_.at(2), &images_.at(3)});
    step.deliver({.place = images_.back(), .intermediates = {images_.begin(), images_.end() - 1}});
    if (setup_.reused()) return;
    step.phase(Phase::release);
    images_.clear();
  }

  [[nodiscard]] Variant variant() const override { return passes_.variant(); }

 private:
  Setup setup_;
  TwoWayBuffer first_;
  TwoWayBuffer second_;
  DeviceFrame in_;
  FourPasses passes_;
  std::vector<DeviceFrame> images_;
};

class Unfused final : public RowsThenColumns {
 public:
  using RowsThenColumns::RowsThenColumns;

  [[nodiscard]] Variant variant() const override {
    return {std::string(plainForm) + ", rows then columns"};
  }
};

std::unique_ptr<Route> fusedConvolution(const Setup& setup) {
  auto variants =
      tunedConvolveVariants(setup.shape(), setup.device.info(), setup.settings[setting::radius]);
  for (KernelVariant& variant : variants) variant.options += gaussianOptions(setup.settings);
  const auto fused = tunedKernel(setup, variants, setup.workload);
  if (!fused) return std::make_unique<Unfused>(setup);
  return std::make_unique<KernelRoute>(setup, *fused,
                                       DeviceFrame(setup.device, Memory::buffer, setup.shape()));
}

template <class R, class... Arguments>
Benchmark convolution(BenchmarkInfo info, Arguments... arguments) {
  info.objects = allOf<ObjectUse>();
  info.takes = {setting::radius};
  return benchmark<R>(workloads::convolve(), std::move(info), arguments...);
}

}  // namespace

void addConvolve(Benchmarks& list) {
  list.push_back(convolution<RowsThenColumns>(
      {.key = "convolve/direct",
       .label = "Buffer: rows, columns",
       .sentence = "Blur a buffer along its rows, then down its columns"}));
  list.push_back(convolution<RowsTwice>(
      {.key = "convolve/via-transpose",
       .label = "Buffer: via transposes",
       .sentence = "Blur a buffer's rows, transpose, blur the rows again, transpose back"}));
  list.push_back(convolution<RowsThenColumns>(
      {.key = "convolve/image",
       .label = "Image: rows, columns",
       .sentence = "Blur an image along its rows, then down its columns",
       .memory = Memory::image,
       .bufferTwin = "convolve/direct"}));
  list.push_back(convolution<RowsTwice>(
      {.key = "convolve/image-via-transpose",
       .label = "Image: via transposes",
       .sentence = "Blur an image's rows, transpose, blur the rows again, transpose back",
       .memory = Memory::image,
       .bufferTwin = "convolve/via-transpose"}));
  list.push_back(convolution<ImagesOverBuffers>(
      {.key = "convolve/image-over-buffer",
       .label = "Image: over buffers",
       .sentence =
           "Blur via transposes, with an upright and a turned image over each of two buffers",
       .memory = Memory::image}));
  list.push_back(convolution<KernelRoute>(
      {.key = "convolve/tuned",
       .label = "Tuned convolution",
       .sentence = "Blur a buffer both ways in one pass, with no intermediate",
       .technique = Technique::tuned},
      nullptr));
  list.back().setUp = fusedConvolution;
}

}  // namespace clferry
