#include <algorithm>
#include <array>

#include <malloc.h>

#include "tests/traced/bench.hpp"

namespace traced {
namespace {

constexpr cl_uint side = 2048;
constexpr std::size_t pixels = std::size_t{side} * side;
constexpr std::size_t frameBytes = pixels * sizeof(float);

/// A frame of ones that starts at a page boundary.
struct alignas(4096) HostFrame {
  HostFrame() { values.fill(1); }
  std::array<float, pixels> values{};
};

/// A kernel from one frame on the device to another.
struct Pipeline {
  explicit Pipeline(const Bench& owner) : bench(&owner), kernel(owner.build()) { allocate(); }

  void allocate() {
    in = out = cl::Buffer();
    in = {bench->context, CL_MEM_READ_WRITE, frameBytes};
    out = {bench->context, CL_MEM_READ_WRITE, frameBytes};
  }
  void aim(const cl::Buffer& from, const cl::Buffer& to, cl_uint width = side, cl_uint rounds = 0) {
    kernel.setArg(0, from);
    kernel.setArg(1, to);
    kernel.setArg(2, width);
    kernel.setArg(3, width);
    kernel.setArg(4, rounds);
  }
  void launch(const cl::Buffer& from, const cl::Buffer& to, cl_uint rounds = 0) {
    aim(from, to, side, rounds);
    bench->queue.enqueueNDRangeKernel(kernel, {}, {side, side}, {256, 1});
  }
  void write(const cl::Buffer& to, std::span<const float> frame) const {
    bench->queue.enqueueWriteBuffer(to, CL_TRUE, 0, frameBytes, frame.data());
  }
  void read(const cl::Buffer& from, std::span<float> frame) const {
    bench->queue.enqueueReadBuffer(from, CL_TRUE, 0, frameBytes, frame.data());
  }
  void roundTrip(std::span<float> frame, std::span<float> result, cl_uint rounds = 0) {
    ++frame[0];
    write(in, frame);
    launch(in, out, rounds);
    read(out, result);
    require(std::abs(result[0] - frame[0] - 1) < 0.5F, "the result is wrong");
  }

  const Bench* bench;
  cl::Kernel kernel;
  cl::Buffer in;
  cl::Buffer out;
  std::unique_ptr<HostFrame> source = std::make_unique<HostFrame>();
  std::unique_ptr<HostFrame> target = std::make_unique<HostFrame>();
};

void pageableTransfer(Bench& bench) {
  Pipeline line(bench);
  const std::span<float> frame = bench.mended ? bench.pinned(pixels) : line.source->values;
  const std::span<float> result = bench.mended ? bench.pinned(pixels) : line.target->values;
  std::ranges::fill(frame, 1);
  for (std::size_t i = 0; i < bench.count; ++i) line.roundTrip(frame, result);
}

void copyOnSharedMemory(Bench& bench) {
  if (!bench.mended) return pageableTransfer(bench);
  Pipeline line(bench);
  line.in = {bench.context, CL_MEM_USE_HOST_PTR, frameBytes, line.source->values.data()};
  line.out = {bench.context, CL_MEM_USE_HOST_PTR, frameBytes, line.target->values.data()};
  for (std::size_t i = 0; i < bench.count; ++i) {
    void* frame = bench.queue.enqueueMapBuffer(line.in, CL_TRUE, CL_MAP_WRITE, 0, frameBytes);
    const float sent = ++line.source->values[0];
    bench.queue.enqueueUnmapMemObject(line.in, frame);
    line.launch(line.in, line.out);
    void* result = bench.queue.enqueueMapBuffer(line.out, CL_TRUE, CL_MAP_READ, 0, frameBytes);
    require(line.target->values[0] == sent + 1, "the result is wrong");
    bench.queue.enqueueUnmapMemObject(line.out, result);
  }
  bench.queue.finish();
}

void allocationInLoop(Bench& bench) {
  // Whether malloc keeps the pages of a CPU device's buffers would otherwise differ between runs.
  mallopt(M_MMAP_THRESHOLD, 1 << 20);
  Pipeline line(bench);
  for (std::size_t i = 0; i < bench.count; ++i) {
    if (!bench.mended) line.allocate();
    line.roundTrip(line.source->values, line.target->values);
  }
}

void smallTransfers(Bench& bench) {
  Pipeline line(bench);
  const std::span frame(line.source->values);
  const std::size_t piece = bench.mended ? pixels : side;
  for (std::size_t i = 0; i < bench.count; ++i) {
    for (std::size_t start = 0; start < pixels; start += piece) {
      bench.queue.enqueueWriteBuffer(line.in, CL_TRUE, start * sizeof(float), piece * sizeof(float),
                                     &frame[start]);
    }
    line.launch(line.in, line.out);
    bench.queue.finish();
  }
}

void buildInLoop(Bench& bench) {
  Pipeline line(bench);
  for (std::size_t i = 0; i < bench.count; ++i) {
    if (!bench.mended) line.kernel = bench.build();
    line.roundTrip(line.source->values, line.target->values);
  }
}

void repeatedUpload(Bench& bench) {
  Pipeline line(bench);
  for (std::size_t i = 0; i < bench.count; ++i) {
    if (i == 0 || !bench.mended) line.write(line.in, line.source->values);
    line.launch(line.in, line.out);
    bench.queue.finish();
  }
}

/// It breaks no rule by its uploads, since its kernel changes the frame each time.
void inPlace(Bench& bench) {
  Pipeline line(bench);
  for (std::size_t i = 0; i < bench.count; ++i) {
    line.write(line.in, line.source->values);
    line.launch(line.in, line.in);
  }
  bench.queue.finish();
}

void bounce(Bench& bench) {
  Pipeline line(bench);
  line.write(line.in, line.source->values);
  for (std::size_t i = 0; i < bench.count; ++i) {
    line.launch(line.in, line.out);
    if (bench.mended) {
      std::swap(line.in, line.out);
    } else {
      line.read(line.out, line.target->values);
      line.write(line.in, line.target->values);
    }
  }
  line.read(line.in, line.target->values);
  require(line.target->values[0] == static_cast<float>(bench.count + 1), "the result is wrong");
}

void noOverlap(Bench& bench) {
  constexpr cl_uint rounds = 200;
  constexpr std::size_t inFlight = 3;
  Pipeline line(bench);
  const std::span frame = bench.pinned(pixels);
  const std::span results = bench.pinned(pixels * inFlight);
  std::ranges::fill(frame, 1);
  if (!bench.mended) {
    for (std::size_t i = 0; i < bench.count; ++i) line.roundTrip(frame, results, rounds);
    return;
  }
  const cl::CommandQueue up(bench.context, bench.device);
  const cl::CommandQueue down(bench.context, bench.device);
  std::vector<cl::Buffer> buffers;
  while (buffers.size() < 2 * inFlight)
    buffers.emplace_back(bench.context, CL_MEM_READ_WRITE, frameBytes);
  std::vector<cl::Event> fetched(inFlight);
  for (std::size_t i = 0; i < bench.count; ++i) {
    const std::size_t slot = i % inFlight;
    if (i >= inFlight) fetched[slot].wait();
    std::vector<cl::Event> sent(1);
    std::vector<cl::Event> done(1);
    up.enqueueWriteBuffer(buffers[2 * slot], CL_FALSE, 0, frameBytes, frame.data(), nullptr,
                          sent.data());
    line.aim(buffers[2 * slot], buffers[2 * slot + 1], side, rounds);
    bench.queue.enqueueNDRangeKernel(line.kernel, {}, {side, side}, {256, 1}, &sent, done.data());
    down.enqueueReadBuffer(buffers[2 * slot + 1], CL_FALSE, 0, frameBytes, &results[slot * pixels],
                           &done, &fetched[slot]);
    for (const cl::CommandQueue& queue : {up, bench.queue, down}) queue.flush();
  }
  down.finish();
}

void poorWorkGroup(Bench& bench) {
  constexpr cl_uint prime = pixels - 3;
  Pipeline line(bench);
  line.write(line.in, line.source->values);
  line.aim(line.in, line.out, prime);
  for (std::size_t i = 0; i < bench.count; ++i) {
    bench.mended ? bench.queue.enqueueNDRangeKernel(line.kernel, {}, {pixels, 1}, {256, 1})
                 : bench.queue.enqueueNDRangeKernel(line.kernel, {}, {prime, 1});
    bench.queue.finish();
  }
}

}  // namespace

Programs rulePrograms() {
  return {{"pageable-transfer", pageableTransfer},
          {"copy-on-shared-memory", copyOnSharedMemory},
          {"allocation-in-loop", allocationInLoop},
          {"small-transfers", smallTransfers},
          {"build-in-loop", buildInLoop},
          {"repeated-upload", repeatedUpload},
          {"in-place", inPlace},
          {"bounce", bounce},
          {"no-overlap", noOverlap},
          {"poor-work-group", poorWorkGroup}};
}

}  // namespace traced
