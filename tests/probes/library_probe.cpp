// Times the library's transfers in turns with the driver's plain calls, on frames that are in no
// cache. It prints a line for each size and direction, which `scripts/figures library` reads.
#include <algorithm>
#include <chrono>
#include <functional>
#include <span>
#include <vector>

#include <CL/opencl.hpp>
#include <clferry/staged_transfer.hpp>
#include <fmt/format.h>

namespace {

using Transfer = std::function<void(std::span<std::byte>)>;

void compare(std::string_view what, std::size_t bytes, const std::array<Transfer, 2>& ways) {
  // An odd number, so that both ways get every place.
  const std::size_t places = std::max<std::size_t>(2, (std::size_t{256} << 20) / bytes) | 1U;
  std::vector<std::byte> frames(places * bytes, std::byte{1});
  std::size_t turn = 0;
  const auto time = [&](const Transfer& way) {
    const auto start = std::chrono::steady_clock::now();
    way(std::span(frames).subspan(turn++ % places * bytes, bytes));
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start);
  };
  // The library chooses its way during these.
  for (int i = 0; i < 52; ++i) time(ways[1]);
  std::array<std::vector<double>, 2> times;
  for (double spent = 0; spent < 1000 || times[0].size() < 20;) {
    for (const std::size_t way : {0U, 1U, 1U, 0U})
      spent += times.at(way).emplace_back(time(ways.at(way)).count());
  }
  for (auto& each : times) std::ranges::sort(each);
  fmt::print("{} {} {}\n", what, times[0][times[0].size() / 2], times[1][times[1].size() / 2]);
}

}  // namespace

int main(int argc, char** argv) try {
  const std::span arguments(argv, static_cast<std::size_t>(argc));
  std::vector<cl::Platform> platforms;
  cl::Platform::get(&platforms);
  std::vector<cl::Device> devices;
  for (const cl::Platform& platform : platforms) {
    std::vector<cl::Device> own;
    platform.getDevices(CL_DEVICE_TYPE_ALL, &own);
    devices.insert(devices.end(), own.begin(), own.end());
  }
  const cl::Context context(devices.at(argc > 1 ? std::stoul(arguments[1]) : 0));
  const cl::CommandQueue queue(context);
  for (std::uint32_t side = 64; side <= 8192; side *= 2) {
    const std::size_t bytes = std::size_t{4} * side * side;
    const cl::Buffer buffer(context, CL_MEM_READ_WRITE, bytes);
    clferry::StagedTransfer library(queue(), {side, side, clferry::PixelType::f32});
    compare(fmt::format("{} up", side), bytes,
            {[&](auto frame) {
               queue.enqueueWriteBuffer(buffer, CL_TRUE, 0, bytes, frame.data());
               queue.finish();
             },
             [&](auto frame) { library.upload(frame, buffer()); }});
    compare(fmt::format("{} down", side), bytes,
            {[&](auto frame) { queue.enqueueReadBuffer(buffer, CL_TRUE, 0, bytes, frame.data()); },
             [&](auto frame) { library.download(buffer(), frame); }});
  }
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
