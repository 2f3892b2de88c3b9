// `count` is the frame's side. Sixteen of its transfers can be staged, and the others must not be.

#include <algorithm>
#include <iostream>
#include <random>
#include <thread>

#include "tests/traced/bench.hpp"

namespace traced {
namespace {

using Data = std::vector<unsigned char>;

Data noise(std::size_t bytes) {
  std::mt19937_64 random(bytes);
  Data data(bytes);
  std::ranges::generate(data, [&] { return static_cast<unsigned char>(random()); });
  return data;
}

void show(const char* what, auto value) { std::cout << what << ' ' << value << '\n'; }

void showEvent(const cl::Event& event) {
  cl_ulong start = 0;
  cl_ulong end = 0;
  show("command", event.getInfo<CL_EVENT_COMMAND_TYPE>());
  show("status", event.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>());
  show("start",
       clGetEventProfilingInfo(event(), CL_PROFILING_COMMAND_START, sizeof start, &start, nullptr));
  show("end",
       clGetEventProfilingInfo(event(), CL_PROFILING_COMMAND_END, sizeof end, &end, nullptr));
  require(start <= end, "an event ends before it starts");
}

/// By a call that is never staged.
Data contentsOf(const cl::CommandQueue& queue, const cl::Buffer& buffer) {
  Data data(buffer.getInfo<CL_MEM_SIZE>());
  queue.enqueueReadBuffer(buffer, CL_FALSE, 0, data.size(), data.data());
  queue.finish();
  return data;
}

void checkBuffers(const Bench& bench, const cl::CommandQueue& queue, std::size_t bytes) {
  Data expected = noise(bytes + 10);
  const cl::Buffer buffer(bench.context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, expected.size(),
                          expected.data());
  show("flags", buffer.getInfo<CL_MEM_FLAGS>());
  require(contentsOf(queue, buffer) == expected, "COPY_HOST_PTR");

  // The write must follow the fill, and leave the bytes around it alone.
  const Data inner = noise(bytes);
  std::vector<cl::Event> filled(1);
  cl::Event event;
  queue.enqueueFillBuffer(buffer, cl_uchar{7}, 0, expected.size(), nullptr, filled.data());
  queue.enqueueWriteBuffer(buffer, CL_TRUE, 3, bytes, inner.data(), &filled, &event);
  showEvent(event);
  std::ranges::fill(expected, 7);
  std::ranges::copy(inner, expected.begin() + 3);
  require(contentsOf(queue, buffer) == expected, "a write");

  Data back(expected.size(), 7);
  queue.enqueueReadBuffer(buffer, CL_TRUE, 3, bytes, &back[3], nullptr, &event);
  showEvent(event);
  require(back == expected, "a read");
}

void checkRectangles(const Bench& bench, const cl::CommandQueue& queue, std::size_t side) {
  const std::size_t row = side * 4;
  const std::size_t pitch = row + 12;
  const Data data = noise(pitch * side);
  const cl::Buffer buffer(bench.context, CL_MEM_READ_WRITE, (row + 8) * (side + 1));
  Data back(data.size());
  queue.enqueueWriteBufferRect(buffer, CL_TRUE, {8, 1, 0}, {4, 0, 0}, {row, side, 1}, row + 8, 0,
                               pitch, 0, data.data());
  queue.enqueueReadBufferRect(buffer, CL_TRUE, {8, 1, 0}, {4, 0, 0}, {row, side, 1}, row + 8, 0,
                              pitch, 0, back.data());
  const Data held = contentsOf(queue, buffer);
  for (std::size_t i = 0; i < data.size(); ++i) {
    const std::size_t x = i % pitch;
    const bool inside = x >= 4 && x < row + 4;
    require(back[i] == (inside ? data[i] : 0), "a rectangle's read");
    require(!inside || held[(i / pitch + 1) * (row + 8) + x + 4] == data[i], "a rectangle's write");
  }
}

void checkImages(const Bench& bench, const cl::CommandQueue& queue, std::size_t side) {
  Data expected = noise(side * side * 4);
  const cl::Image2D image(bench.context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR,
                          {CL_RGBA, CL_UNSIGNED_INT8}, side, side, 0, expected.data());
  show("flags", image.getInfo<CL_MEM_FLAGS>());
  const std::size_t pitch = side * 4 + 8;
  const Data inner = noise(pitch * side);
  cl::Event event;
  queue.enqueueWriteImage(image, CL_TRUE, {1, 2, 0}, {side - 1, side - 2, 1}, pitch, 0,
                          inner.data(), nullptr, &event);
  showEvent(event);
  for (std::size_t y = 2; y < side; ++y)
    std::copy_n(&inner[(y - 2) * pitch], (side - 1) * 4, &expected[(y * side + 1) * 4]);
  for (const cl_bool blocking : {cl_bool{CL_TRUE}, cl_bool{CL_FALSE}}) {
    Data back(expected.size());
    queue.enqueueReadImage(image, blocking, {0, 0, 0}, {side, side, 1}, 0, 0, back.data());
    queue.finish();
    require(back == expected, "an image");
  }
}

void checkCallsThatPassThrough(const Bench& bench, std::size_t bytes) {
  Data data = noise(bytes);
  const auto write = [&](const cl::Buffer& to, std::size_t offset, const void* from) {
    show("write", clEnqueueWriteBuffer(bench.queue(), to(), CL_TRUE, offset, bytes, from, 0,
                                       nullptr, nullptr));
  };
  const cl::Buffer buffer(bench.context, CL_MEM_READ_WRITE, bytes);
  write(buffer, 1, data.data());
  write(buffer, 0, nullptr);
  write({bench.context, CL_MEM_HOST_NO_ACCESS, bytes}, 0, data.data());
  write(buffer, 0, bench.pinned(bytes / sizeof(float) + 1).data());

  // Its data is there only once another thread has set the event.
  cl::UserEvent ready(bench.context);
  const std::vector<cl::Event> waitList{ready};
  Data late(bytes);
  const std::jthread filler([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
    std::ranges::copy(data, late.begin());
    ready.setStatus(CL_COMPLETE);
  });
  bench.queue.enqueueWriteBuffer(buffer, CL_TRUE, 0, bytes, late.data(), &waitList);
  show("late", contentsOf(bench.queue, buffer) == data);
}

}  // namespace

void checkEveryByte(Bench& bench) {
  const std::size_t bytes = bench.count * bench.count * 4 + 1;
  const cl::CommandQueue timed(bench.context, bench.device, CL_QUEUE_PROFILING_ENABLE);
  for (const cl::CommandQueue& queue : {bench.queue, timed}) {
    show("properties", queue.getInfo<CL_QUEUE_PROPERTIES>());
    checkBuffers(bench, queue, bytes);
    checkRectangles(bench, queue, bench.count);
    checkImages(bench, queue, bench.count);
  }
  checkCallsThatPassThrough(bench, bytes);
  std::cout << "every byte is right\n";
}

}  // namespace traced
