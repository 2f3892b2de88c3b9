// Programs that the fixes `pool`, `builds` and `tuned` act on.

#include <algorithm>
#include <atomic>
#include <fstream>
#include <iostream>
#include <numeric>
#include <thread>

#include "tests/traced/bench.hpp"

namespace traced {
namespace {

using Numbers = std::vector<cl_uint>;
constexpr std::size_t few = 1024;
constexpr std::size_t fewBytes = few * sizeof(cl_uint);

constexpr const char* boostedSource = R"(
#ifndef STEP
#define STEP 1
#endif
kernel void add(global uint* data) { data[get_global_id(0)] += STEP; }
kernel void stride(global uint* out, global const uint* in, uint count, uint factor) {
  for (uint i = get_global_id(0); i < count; i += get_global_size(0)) out[i] = in[i] * factor + STEP;
}
// Only from the second frame on does its result depend on the range.
kernel void sly(global uint* out, global const uint* in, uint count, uint frame) {
  for (uint i = get_global_id(0); i < count; i += get_global_size(0))
    out[i] = in[i] + 1 + (frame > 0 ? get_global_size(0) : 0);
}
// With a larger range it writes far past its buffer.
kernel void wild(global uint* out, global const uint* in, uint count, uint frame) {
  for (uint i = 0; i < count / 4096; ++i) out[get_global_id(0) * get_global_size(0) / 4096 + i * 4096] = frame + 1;
})";

Numbers numbersIn(const cl::CommandQueue& queue, const cl::Buffer& buffer,
                  std::size_t count = few) {
  Numbers numbers(count, 99);
  queue.enqueueReadBuffer(buffer, CL_TRUE, 0, count * sizeof(cl_uint), numbers.data());
  return numbers;
}

/// It stands where a buffer full of sevens was released.
cl::Buffer usedBuffer(Bench& bench, cl_mem_flags flags = CL_MEM_READ_WRITE) {
  {
    const cl::Buffer earlier(bench.context, flags, fewBytes);
    bench.queue.enqueueFillBuffer(earlier, cl_uint{7}, 0, fewBytes);
    bench.queue.finish();
  }
  return {bench.context, flags, fewBytes};
}

/// Right only where each object is reused, since a driver need not zero a new one.
void countOnZeroes(Bench& bench) {
  const Numbers zeroes(few);
  require(numbersIn(bench.queue, usedBuffer(bench)) == zeroes, "a read");

  const cl::Buffer added = usedBuffer(bench);
  cl::Kernel add(cl::Program(bench.context, boostedSource, true), "add");
  add.setArg(0, added);
  bench.queue.enqueueNDRangeKernel(add, {}, few);
  require(numbersIn(bench.queue, added) == Numbers(few, 1), "a kernel");

  const cl::Buffer half = usedBuffer(bench);
  bench.queue.enqueueWriteBuffer(half, CL_TRUE, 0, fewBytes / 2, zeroes.data());
  require(numbersIn(bench.queue, half) == zeroes, "a write to a part");

  const cl::Buffer source = usedBuffer(bench);
  const cl::Buffer target = usedBuffer(bench);
  bench.queue.enqueueCopyBuffer(source, target, 0, 0, fewBytes);
  require(numbersIn(bench.queue, target) == zeroes, "a copy");

  cl::Buffer parent = usedBuffer(bench);
  const cl_buffer_region front{0, fewBytes / 2};
  const cl::Buffer part = parent.createSubBuffer(0, CL_BUFFER_CREATE_TYPE_REGION, &front);
  bench.queue.enqueueFillBuffer(part, cl_uint{0}, 0, front.size);
  require(numbersIn(bench.queue, parent) == zeroes, "a sub-buffer");

  // The write is held back, and must hold back neither the other queue nor the zeroes.
  const cl::Buffer late = usedBuffer(bench);
  cl::UserEvent gate(bench.context);
  const std::vector<cl::Event> held{gate};
  const Numbers fives(few, 5);
  bench.queue.enqueueWriteBuffer(late, CL_FALSE, 0, fewBytes, fives.data(), &held);
  require(numbersIn({bench.context, bench.device}, late) == zeroes, "a read before a held write");
  gate.setStatus(CL_COMPLETE);
  require(numbersIn(bench.queue, late) == fives, "a held write");

  // On such a queue, nothing but a wait list keeps the zeroes of both before the copy.
  const cl::CommandQueue unordered(bench.context, bench.device,
                                   CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  const cl::Buffer filled = usedBuffer(bench);
  const cl::Buffer copied = usedBuffer(bench);
  unordered.enqueueCopyBuffer(filled, copied, 0, 0, fewBytes / 2);
  unordered.finish();
  require(numbersIn(unordered, copied) == zeroes, "a copy out of order");

  const auto newImage = [&] {
    return cl::Image2D(bench.context, CL_MEM_READ_WRITE, {CL_RGBA, CL_UNSIGNED_INT8}, few / 4, 4);
  };
  bench.queue.enqueueWriteImage(newImage(), CL_TRUE, {}, {few / 4, 4, 1}, 0, 0, fives.data());
  bench.queue.finish();
  Numbers pixels = fives;
  bench.queue.enqueueReadImage(newImage(), CL_TRUE, {}, {few / 4, 4, 1}, 0, 0, pixels.data());
  require(pixels == zeroes, "an image");
}

/// Prints the error of a read and of a map, each of an object that stands where another was.
void readNewObjects(Bench& bench) {
  Numbers numbers(few, 7);
  const auto newObject = [&] { return cl::Buffer(bench.context, CL_MEM_READ_WRITE, fewBytes); };
  for (const bool maps : {false, true}) {
    bench.queue.enqueueWriteBuffer(newObject(), CL_TRUE, 0, fewBytes, numbers.data());
    bench.queue.finish();
    try {
      if (maps) {
        bench.queue.enqueueMapBuffer(newObject(), CL_TRUE, CL_MAP_READ, 0, fewBytes);
      } else {
        numbersIn(bench.queue, newObject());
      }
      std::cout << CL_SUCCESS << '\n';
    } catch (const cl::Error& error) {
      std::cout << error.err() << '\n';
    }
  }
}

void keepMeanings(Bench& bench) {
  for (cl_uint round = 0; round < 3; ++round) {
    Numbers given(few, round);
    const cl::Buffer copied(bench.context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, fewBytes,
                            given.data());
    const cl::Buffer own(bench.context, CL_MEM_USE_HOST_PTR, fewBytes, given.data());
    require(numbersIn(bench.queue, copied) == given, "what was copied");
    require(own.getInfo<CL_MEM_HOST_PTR>() == given.data(), "the host's pointer");
    std::cout << copied.getInfo<CL_MEM_FLAGS>() << ' ' << copied.getInfo<CL_MEM_HOST_PTR>() << '\n';
  }
  static std::atomic<bool> destroyed = false;
  usedBuffer(bench).setDestructorCallback([](cl_mem, void*) { destroyed = true; });
  for (int waited = 0; !destroyed && waited < 20'000; ++waited)
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  require(destroyed, "the destructor's callback");
}

/// It never waits for a queue, so only a marker can tell that a buffer is free.
void waitOnlyForEvents(Bench& bench) {
  for (std::size_t frame = 0; frame < bench.count; ++frame) {
    cl::Event done;
    bench.queue.enqueueFillBuffer(cl::Buffer(bench.context, CL_MEM_READ_WRITE, fewBytes),
                                  cl_uint{1}, 0, fewBytes, nullptr, &done);
    done.wait();
  }
}

/// Each round has the other value in a header, or in an option.
void buildAgain(Bench& bench) {
  for (std::size_t round = 0; round < bench.count; ++round) {
    const auto step = static_cast<cl_uint>(round % 2 + 1);
    const bool byHeader = round % 4 < 2;
    std::ofstream("step.h") << (byHeader ? "#define STEP " + std::to_string(step) : "") << '\n';
    cl::Program program(bench.context, std::string("#include \"step.h\"") + boostedSource);
    const std::string options = byHeader ? "-I ." : "-I . -DSTEP=" + std::to_string(step);
    program.build(options.c_str());
    cl::Kernel add(program, "add");
    std::cout << program.getBuildInfo<CL_PROGRAM_BUILD_STATUS>(bench.device) << ' '
              << program.getInfo<CL_PROGRAM_KERNEL_NAMES>() << ' '
              << clBuildProgram(program(), 0, nullptr, "", nullptr, nullptr) << '\n';
    cl_program handle = program();
    program = cl::Program();
    require(add.getInfo<CL_KERNEL_PROGRAM>()() == handle, "the kernel's program");
    Numbers zeroes(few);
    const cl::Buffer data(bench.context, CL_MEM_COPY_HOST_PTR, fewBytes, zeroes.data());
    add.setArg(0, data);
    bench.queue.enqueueNDRangeKernel(add, {}, few, 64);
    require(numbersIn(bench.queue, data) == Numbers(few, step), "the kernel of this build");
  }
}

/// Few work-items step through much data, which is slow on any device. `count` is in thousands.
void stepThrough(Bench& bench, const char* name) {
  const auto count = static_cast<cl_uint>(bench.count * 1024);
  Numbers given(count);
  std::iota(given.begin(), given.end(), 0);
  const std::size_t bytes = count * sizeof(cl_uint);
  const cl::Buffer in(bench.context, CL_MEM_COPY_HOST_PTR, bytes, given.data());
  const cl::Buffer out(bench.context, CL_MEM_COPY_HOST_PTR, bytes, given.data());
  const cl::Program program(bench.context, boostedSource);
  program.build(bench.mended ? "-DSTEP=2" : "");
  cl::KernelFunctor<cl::Buffer, cl::Buffer, cl_uint, cl_uint> kernel(program, name);
  for (cl_uint frame = 0; frame < 4; ++frame) {
    kernel({bench.queue, 4096, 64}, out, in, count, frame);
    const Numbers result = numbersIn(bench.queue, out, count);
    std::cout << std::accumulate(result.begin(), result.end(), std::uint64_t{0}) << '\n';
  }
}

std::size_t residentMiB() {
  std::ifstream status("/proc/self/status");
  std::string word;
  while (status >> word && word != "VmRSS:") {
  }
  std::size_t kibibytes = 0;
  status >> kibibytes;
  return kibibytes >> 10;
}

void touch(Bench& bench, const cl::Buffer& buffer) {
  bench.queue.enqueueFillBuffer(buffer, cl_uchar{1}, 0, buffer.getInfo<CL_MEM_SIZE>());
  bench.queue.finish();
}

/// It leaves buffers of one size to the pool, and then takes all the memory in another.
void fillMemory(Bench& bench) {
  const cl_ulong memory = bench.device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>();
  const auto newBuffers = [&](std::size_t bytes, std::size_t most) {
    std::vector<cl::Buffer> buffers;
    try {
      while (buffers.size() < most) touch(bench, buffers.emplace_back(bench.context, 0, bytes));
    } catch (const cl::Error&) {
      buffers.pop_back();
    }
    return buffers;
  };
  for (int round = 0; round < 4; ++round) newBuffers(memory / 512, 16);
  const auto held = newBuffers(memory / 200, 200);
  std::cout << held.size() << " buffers, " << residentMiB() << " MiB\n";
}

void neverRepeatSizes(Bench& bench) {
  for (std::size_t i = 0; i < bench.count; ++i)
    touch(bench, {bench.context, 0, (4U << 20) + 64 * i});
  std::cout << residentMiB() << " MiB\n";
}

void runManyFrames(Bench& bench) {
  const cl::Program program(bench.context, boostedSource, true);
  for (std::size_t frame = 1; frame <= bench.count; ++frame) {
    const cl::Buffer data(bench.context, CL_MEM_READ_WRITE, fewBytes * (1 + frame % 3));
    cl::Kernel add(program, "add");
    add.setArg(0, data);
    cl::Event done;
    bench.queue.enqueueNDRangeKernel(add, {}, few, 64, nullptr, &done);
    done.wait();
    if (frame == bench.count / 10) std::cout << residentMiB() << " MiB after a tenth, ";
  }
  std::cout << residentMiB() << " at the end\n";
}

}  // namespace

Programs boostedPrograms() {
  Programs programs{{"counts-on-zeroes", countOnZeroes}, {"reads-new-objects", readNewObjects},
                    {"keeps-meanings", keepMeanings},    {"waits-for-events", waitOnlyForEvents},
                    {"builds-again", buildAgain},        {"fills-memory", fillMemory},
                    {"many-frames", runManyFrames},      {"sizes-never-repeat", neverRepeatSizes}};
  for (const char* kernel : {"stride", "sly", "wild"})
    programs[kernel] = [kernel](Bench& bench) { stepThrough(bench, kernel); };
  return programs;
}

}  // namespace traced
