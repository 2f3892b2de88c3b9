// Asks clferry which upload is fastest. Then it takes a phantom to the device, transposes it and
// brings it back, all on this program's own queue and buffers.
//
//   transpose_frame [INDEX|cpu|gpu|PART-OF-NAME]

// NOLINTBEGIN(cppcoreguidelines-macro-usage)
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
// NOLINTEND(cppcoreguidelines-macro-usage)

#include <cstring>
#include <iomanip>
#include <iostream>

#include <CL/opencl.hpp>
#include <clferry/devices.hpp>
#include <clferry/runner.hpp>
#include <clferry/staged_transfer.hpp>
#include <clferry/transpose.hpp>

namespace {

constexpr clferry::Shape shape{1920, 1080, clferry::PixelType::f32};

void printUploads(const clferry::Device& device) {
  clferry::Runner runner({.benchmarks = {"upload/buffer-write", "upload/buffer-staged"},
                          .device = std::to_string(device.index),
                          .shape = shape,
                          .iterations = 30,
                          .options = {{"object", "reused"}}});
  for (const clferry::Result& result : runner.wait()) {
    if (result.reference) continue;
    if (result.outcome != clferry::Outcome::ok) {
      throw std::runtime_error(result.benchmark + ": " + result.reason);
    }
    const clferry::Timing& wall = result.wall.value();
    std::cout << std::setprecision(3) << result.rank.value() << ". " << result.label << ": "
              << wall.median.count() << " ms (" << wall.interval.value().low.count() << " to "
              << wall.interval.value().high.count() << ")\n";
  }
}

std::vector<std::byte> transposedOn(const cl::Device& device, std::span<const std::byte> frame) {
  const cl::Context context(device);
  const cl::CommandQueue queue(context, device);
  const cl::Buffer in(context, CL_MEM_READ_ONLY, shape.bytes());
  const cl::Buffer out(context, CL_MEM_WRITE_ONLY, shape.bytes());

  // These tune themselves, so a real program makes them once and keeps them for every frame.
  clferry::StagedTransfer up(queue(), shape);
  clferry::Transpose transpose(queue(), shape);
  clferry::StagedTransfer down(queue(), shape.transposed());
  std::cout << "Kernel: " << transpose.variant() << '\n';

  std::vector<std::byte> result(shape.bytes());
  up.upload(frame, in());
  transpose.enqueue(in(), out());
  down.download(out(), result);
  return result;
}

std::size_t wrongPixels(std::span<const std::byte> frame, std::span<const std::byte> transposed) {
  const std::size_t step = clferry::bytesPerPixel(shape.pixel);
  std::size_t wrong = 0;
  for (std::size_t y = 0; y < shape.height; ++y) {
    for (std::size_t x = 0; x < shape.width; ++x) {
      const std::byte& before = frame[(y * shape.width + x) * step];
      const std::byte& after = transposed[(x * shape.height + y) * step];
      if (std::memcmp(&before, &after, step) != 0) ++wrong;
    }
  }
  return wrong;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    const clferry::Device device = clferry::chooseDevice(argc > 1 ? argv[1] : "");
    std::cout << device.name << '\n';
    printUploads(device);

    const std::vector<std::byte> phantom = clferry::makePhantom(shape);
    const std::size_t wrong = wrongPixels(phantom, transposedOn(cl::Device(device.id), phantom));
    std::cout << "Wrong pixels in the transpose: " << wrong << '\n';
    return wrong == 0 ? 0 : 1;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
