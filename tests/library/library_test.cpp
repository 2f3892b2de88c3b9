// The installed headers as a program sees them, with its own copy of OpenCL's C++ bindings.

// NOLINTBEGIN(cppcoreguidelines-macro-usage)
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
// NOLINTEND(cppcoreguidelines-macro-usage)

#include <algorithm>
#include <cstring>
#include <random>

#include <CL/opencl.hpp>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "clferry/devices.hpp"
#include "clferry/runner.hpp"
#include "clferry/staged_transfer.hpp"
#include "clferry/transpose.hpp"

namespace {

using namespace clferry;
using testing::Contains;
using testing::Each;
using testing::Field;
using testing::HasSubstr;
using Pixels = std::vector<std::byte>;

std::string deviceUnderTest() {
  const char* named = std::getenv("CLFERRY_TEST_DEVICE");
  return named == nullptr ? "cpu" : named;
}

Pixels noise(std::size_t size, unsigned seed) {
  std::mt19937 random(seed);
  Pixels pixels(size);
  for (std::byte& each : pixels) each = static_cast<std::byte>(random());
  return pixels;
}

Pixels transposed(const Pixels& frame, Shape shape) {
  const std::size_t step = bytesPerPixel(shape.pixel);
  Pixels result(frame.size());
  for (std::size_t i = 0; i < frame.size() / step; ++i) {
    std::memcpy(&result[(i % shape.width * shape.height + i / shape.width) * step],
                &frame[i * step], step);
  }
  return result;
}

/// The message of the input error that `call` throws.
std::string refusalOf(const std::function<void()>& call) {
  try {
    call();
  } catch (const Error& error) {
    return error.kind() == Error::Kind::input ? error.what() : "an error of another kind";
  }
  return "no error";
}

TEST(Frames, EveryPixelTypeHasItsOwnSizeAndPhantom) {
  const auto brightest = []<class Channel>(PixelType pixel, Channel) {
    const Pixels phantom = makePhantom({64, 48, pixel});
    std::vector<Channel> values(phantom.size() / sizeof(Channel));
    std::memcpy(values.data(), phantom.data(), phantom.size());
    return std::pair(values.size() / 64 / 48, static_cast<double>(std::ranges::max(values)));
  };
  using testing::Pair;
  EXPECT_THAT(brightest(PixelType::u8, std::uint8_t{}), Pair(1, 255));
  EXPECT_THAT(brightest(PixelType::u16, std::uint16_t{}), Pair(1, 65535));
  EXPECT_THAT(brightest(PixelType::f16, std::int16_t{}), Pair(1, 0x3c00));
  EXPECT_THAT(brightest(PixelType::f32, float{}), Pair(1, 1));
  EXPECT_THAT(brightest(PixelType::f64, double{}), Pair(1, 1));
  EXPECT_THAT(brightest(PixelType::rgba8, std::uint8_t{}), Pair(4, 255));
  EXPECT_THAT(brightest(PixelType::rgba32f, float{}), Pair(4, 1));
  EXPECT_THAT(brightest(PixelType::i8, std::int8_t{}), Pair(1, 127));
  EXPECT_THAT(brightest(PixelType::i16, std::int16_t{}), Pair(1, 32767));
  EXPECT_THAT(brightest(PixelType::u32, std::uint32_t{}), Pair(1, 4294967295));
  EXPECT_THAT(brightest(PixelType::i32, std::int32_t{}), Pair(1, 2147483647));
  EXPECT_THAT(brightest(PixelType::rgb8, std::uint8_t{}), Pair(3, 255));
  EXPECT_NE(makePhantom({64, 48}, PhantomVariant::original), makePhantom({64, 48}));
  EXPECT_THAT(refusalOf([] { makePhantom({0, 5}); }), HasSubstr("from 1 to 65536"));
}

TEST(Devices, GiveTheHandleOfWhatTheyDescribe) {
  const Device chosen = chooseDevice(deviceUnderTest());
  EXPECT_THAT(cl::Device(chosen.id).getInfo<CL_DEVICE_NAME>(), HasSubstr(chosen.name));
  EXPECT_EQ(cl::Device(chosen.id).getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>(),
            chosen.maxAllocationBytes);
  EXPECT_THAT(chosen.imagePixels, Contains(PixelType::rgba8));
  EXPECT_EQ(listDevices().at(chosen.index).id, chosen.id);
  EXPECT_THAT(refusalOf([] { chooseDevice("abacus"); }), HasSubstr("choose from"));
}

Request smallRequest() {
  return {.benchmarks = {"copy/enqueue", "copy/memcpy"},
          .device = deviceUnderTest(),
          .shape = {37, 23},
          .iterations = 12};
}

TEST(Running, GivesVerifiedFiguresAndProgress) {
  const Pixels frame = noise(Shape{37, 23, PixelType::u16}.bytes(), 1);
  Request request = smallRequest();
  request.benchmarks = {"download/buffer-read"};
  request.shape.pixel = PixelType::u16;
  request.pixels = frame;
  request.options = {{"object", "reused"}};
  std::vector<double> progress;
  const auto results = Runner(request, [&](double done) { progress.push_back(done); }).wait();

  const Result& read = results.at(0);
  EXPECT_EQ(read.caseId, "download/buffer-read:37x23:u16:reused");
  EXPECT_EQ(read.wall.value().samples, 12U);
  EXPECT_LE(read.wall->interval.value().low, read.wall->median);
  EXPECT_NEAR(read.wall->gbPerSecond.value() * read.wall->median.count(), 37 * 23 * 2 / 1e6, 1e-9);
  EXPECT_GE(read.wall->limitGbPerSecond.value(), read.wall->gbPerSecond);
  EXPECT_THAT(results, Each(Field(&Result::outcome, Outcome::ok)));
  EXPECT_TRUE(results.back().reference);
  EXPECT_LT(progress.front(), 0.5);
  EXPECT_EQ(progress.back(), 1);
  EXPECT_THAT(listBenchmarks(), Contains(Field(&Benchmark::key, read.benchmark)));
}

TEST(Running, StopsWhenAskedOrDestroyedOrWhenItsCallbackThrows) {
  Request endless = smallRequest();
  endless.iterations = 10'000'000;
  Runner stopped(endless);
  EXPECT_THAT(stopped.results(), Contains(Field(&Result::outcome, Outcome::running)));
  stopped.stop();
  EXPECT_THAT(stopped.wait(), Each(Field(&Result::outcome, Outcome::cancelled)));
  {
    const Runner abandoned(endless);
  }
  Runner throwing(endless, [](double) { throw std::domain_error("enough"); });
  EXPECT_THROW(throwing.wait(), std::domain_error);
}

TEST(Running, RefusesABadRequestBeforeItStarts) {
  const auto refusalAfter = [](const std::function<void(Request&)>& change) {
    Request request = smallRequest();
    change(request);
    return refusalOf([&] { const Runner runner(request); });
  };
  const Pixels few(5);
  EXPECT_THAT(refusalAfter([](Request& r) { r.benchmarks = {"nothing"}; }), HasSubstr("nothing"));
  EXPECT_THAT(refusalAfter([](Request& r) { r.iterations = 0; }), HasSubstr("iteration count"));
  EXPECT_THAT(refusalAfter([&](Request& r) { r.pixels = few; }), HasSubstr("are 5 bytes"));
  EXPECT_THAT(refusalAfter([](Request& r) { r.options["colour"] = "red"; }), HasSubstr("colour"));
  EXPECT_THAT(refusalAfter([](Request& r) { r.options["timeout"] = "5"; }), HasSubstr("hangs"));
}

class OwnQueue : public testing::Test {
 protected:
  [[nodiscard]] cl::Buffer bufferOf(Pixels pixels) const {
    return {context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, pixels.size(), pixels.data()};
  }
  [[nodiscard]] Pixels contentsOf(const cl::Buffer& buffer) const {
    Pixels pixels(buffer.getInfo<CL_MEM_SIZE>());
    queue.enqueueReadBuffer(buffer, CL_TRUE, 0, pixels.size(), pixels.data());
    return pixels;
  }

  const cl::Device device{chooseDevice(deviceUnderTest()).id};
  const cl::Context context{device};
  const cl::CommandQueue queue{context, device};
};

TEST_F(OwnQueue, AVolumeGoesUpHasTwoAxesSwappedAndComesDown) {
  const Volume volume{{21, 13, PixelType::rgb8}, 5};
  const Volume result = volume.transposed(Axes::xz);
  ASSERT_EQ(result, (Volume{{5, 13, PixelType::rgb8}, 21}));
  const Pixels given = noise(volume.bytes(), 4);
  const cl::Buffer in = bufferOf(Pixels(volume.bytes()));
  const cl::Buffer out = bufferOf(Pixels(volume.bytes()));
  Pixels found(volume.bytes());
  StagedTransfer::ofVolume(queue(), volume).upload(given, in());
  Transpose::ofVolume(queue(), volume, Axes::xz).enqueue(in(), out());
  StagedTransfer::ofVolume(queue(), result).download(out(), found);
  for (std::size_t i = 0; i < given.size(); ++i) {
    const std::size_t x = i / 3 % 21;
    const std::size_t y = i / 3 / 21 % 13;
    ASSERT_EQ(found[((x * 13 + y) * 5 + i / 3 / 21 / 13) * 3 + i % 3], given[i]) << i;
  }

  Request request = smallRequest();
  const Pixels phantom = makePhantomVolume(volume);
  request.shape = volume.slice;
  request.pixels = phantom;
  request.options = {{"size", "21x13x5"}};
  EXPECT_THAT(Runner(request).wait(),
              Contains(Field(&Result::caseId, "copy/enqueue:21x13x5:rgb8")));
}

TEST_F(OwnQueue, StagedTransfersMoveEachFrameAndNothingBesideIt) {
  const Shape shape{1021, 517, PixelType::u16};
  const std::size_t pitch = shape.rowBytes() + 6;
  const cl::Image2D image(context, CL_MEM_READ_WRITE, {CL_R, CL_UNSIGNED_INT16}, 1021, 517);
  const Pixels tail = noise(100, 9);
  Pixels expected(shape.bytes());
  expected.insert(expected.end(), tail.begin(), tail.end());
  const cl::Buffer buffer = bufferOf(expected);
  StagedTransfer staged(queue(), shape);
  // Enough for it to try every way, and to settle on one.
  for (unsigned seed = 1; seed <= 54; ++seed) {
    const Pixels padded = noise(pitch * shape.height, seed);
    Pixels back = padded;
    for (std::size_t y = 0; y < shape.height; ++y) {
      std::memcpy(&expected[y * shape.rowBytes()], &padded[y * pitch], shape.rowBytes());
      std::memset(&back[y * pitch], 0, shape.rowBytes());
    }
    staged.upload(padded, buffer(), pitch);
    EXPECT_TRUE(contentsOf(buffer) == expected);
    staged.upload(expected, image());
    staged.download(image(), back, pitch);
    EXPECT_TRUE(back == padded);
  }
}

TEST_F(OwnQueue, AStagedTransferRefusesWhatCannotHoldTheFrame) {
  const Shape shape{10, 10, PixelType::u8};
  StagedTransfer staged(queue(), shape);
  Pixels host(100);
  const cl::Buffer buffer = bufferOf(host);
  const cl::Buffer small = bufferOf(Pixels(99));
  const cl::Buffer foreign(cl::Context(device), CL_MEM_READ_WRITE, 100);
  const cl::Image2D wide(context, CL_MEM_READ_WRITE, {CL_R, CL_FLOAT}, 10, 10);
  const cl::CommandQueue unordered(context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  EXPECT_THAT(refusalOf([&] { staged.upload(host, small()); }), HasSubstr("has 99 bytes"));
  EXPECT_THAT(refusalOf([&] { staged.upload(host, foreign()); }), HasSubstr("another context"));
  EXPECT_THAT(refusalOf([&] { staged.upload(host, wide()); }), HasSubstr("4-byte pixels"));
  EXPECT_THAT(refusalOf([&] { staged.upload(host, nullptr); }), HasSubstr("is null"));
  EXPECT_THAT(refusalOf([&] { staged.download(buffer(), host, 9); }), HasSubstr("pitch is 9"));
  EXPECT_THAT(refusalOf([&] { staged.download(buffer(), host, 11); }), HasSubstr("takes 109"));
  EXPECT_THAT(refusalOf([&] { StagedTransfer(unordered(), shape); }), HasSubstr("out of order"));
}

TEST_F(OwnQueue, TheTransposeWaitsForItsEventsAndRefusesWhatWouldCrashIt) {
  const Shape shape{37, 23};
  const Pixels frame = noise(shape.bytes(), 3);
  const cl::Buffer in = bufferOf(Pixels(shape.bytes()));
  const cl::Buffer out = bufferOf(Pixels(shape.bytes()));
  Transpose transpose(queue(), shape);
  EXPECT_THAT(transpose.variant(), HasSubstr("tiles"));

  // The frame arrives by another queue, and only after the kernel has been enqueued.
  cl::UserEvent go(context);
  cl::Event done;
  transpose.enqueue(in(), out(), {&go(), 1}, &done());
  queue.flush();
  const cl::CommandQueue other(context, device);
  other.enqueueWriteBuffer(in, CL_TRUE, 0, frame.size(), frame.data());
  other.finish();
  EXPECT_GT(done.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>(), CL_RUNNING);
  go.setStatus(CL_COMPLETE);
  done.wait();
  EXPECT_TRUE(contentsOf(out) == transposed(frame, shape));

  alignas(64) std::array<std::byte, 4096> host{};
  const cl::Buffer askew(context, CL_MEM_USE_HOST_PTR, shape.bytes(), &host[16]);
  const cl::Buffer readOnly(context, CL_MEM_READ_ONLY, shape.bytes());
  const cl::Image2D image(context, CL_MEM_READ_WRITE, {CL_R, CL_FLOAT}, 37, 23);
  cl::Buffer whole(context, CL_MEM_READ_WRITE, 8192);
  const cl_buffer_region region{1024, shape.bytes()};
  const cl::Buffer part = whole.createSubBuffer(0, CL_BUFFER_CREATE_TYPE_REGION, &region);
  const auto refusal = [&](const cl::Memory& from, const cl::Memory& to) {
    return refusalOf([&] { transpose.enqueue(from(), to()); });
  };
  EXPECT_THAT(refusal(in, in), HasSubstr("overlap"));
  EXPECT_THAT(refusal(whole, part), HasSubstr("overlap"));
  EXPECT_THAT(refusal(in, askew), HasSubstr("multiple of 64"));
  EXPECT_THAT(refusal(in, readOnly), HasSubstr("CL_MEM_READ_ONLY"));
  EXPECT_THAT(refusal(image, out), HasSubstr("pass a buffer"));
}

}  // namespace
