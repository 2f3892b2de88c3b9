// The ring against a device that is a vector, whose commands take effect only when waited for.

#include "core/engine/staging/staging_ring.hpp"

#include <filesystem>
#include <fstream>

#include <gtest/gtest.h>

namespace clferry {
namespace {

class Ring : public testing::Test {
 public:
  static constexpr std::size_t rowBytes = 100;
  static constexpr StagingRing::Layout layout{rowBytes, 1000, rowBytes};
  static constexpr StagingRing::Tuning tuning{4, 23 * rowBytes};

  Ring() {
    for (std::size_t i = 0; i < frame.size(); ++i) frame[i] = static_cast<std::byte>(i % 251);
  }

  StagingRing::Wait write(StagingRing::Chunk chunk) {
    EXPECT_EQ(std::this_thread::get_id(), caller);
    return [=, this] { std::memcpy(at(chunk), chunk.pinned, chunk.rows * rowBytes); };
  }

  StagingRing::Wait read(StagingRing::Chunk chunk) {
    return [=, this] { std::memcpy(chunk.pinned, at(chunk), chunk.rows * rowBytes); };
  }

  std::byte* at(StagingRing::Chunk chunk) { return &device.at(chunk.top * rowBytes); }

  std::thread::id caller = std::this_thread::get_id();
  std::vector<std::byte> frame = std::vector<std::byte>(rowBytes * layout.rows);
  std::vector<std::byte> device = frame;
  std::vector<std::byte> pinned = std::vector<std::byte>(tuning.pinned());
  StagingRing ring{pinned.data(), tuning};
};

TEST_F(Ring, ReusesAPlaceOnlyAfterItsCommandAndSendsFromTheCallerAlone) {
  ring.upload(frame.data(), layout, [&](auto chunk) { return write(chunk); });
  EXPECT_EQ(device, frame);
  std::vector<std::byte> back(frame.size());
  ring.download(back.data(), layout, [&](auto chunk) { return read(chunk); });
  EXPECT_EQ(back, frame);
}

TEST_F(Ring, GoesOnWorkingAfterACommandFails) {
  const auto failing = [&](StagingRing::Chunk chunk) {
    if (chunk.top > layout.rows / 2) throw std::runtime_error("refused");
    return write(chunk);
  };
  EXPECT_THROW(ring.upload(frame.data(), layout, failing), std::runtime_error);
  std::ranges::reverse(frame);
  ring.upload(frame.data(), layout, [&](auto chunk) { return write(chunk); });
  EXPECT_EQ(device, frame);
}

TEST_F(Ring, HasThreadsThatSleepWhenIdle) {
  ring.upload(frame.data(), layout, [&](auto chunk) { return write(chunk); });
  const auto awake = [] {
    return std::ranges::count_if(std::filesystem::directory_iterator("/proc/self/task"),
                                 [](const auto& task) {
                                   std::string status;
                                   std::getline(std::ifstream(task.path() / "stat"), status);
                                   return status.find(") R ") != std::string::npos;
                                 });
  };
  bool alone = false;
  for (int tries = 0; tries < 1000 && !alone; ++tries) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
    alone = awake() == 1;
  }
  EXPECT_TRUE(alone);
}

}  // namespace
}  // namespace clferry
