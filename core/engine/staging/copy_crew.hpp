#pragma once

// The headers that advice writes take the text of this namespace as it is. So it is C++17, and
// needs nothing but the standard library.

#include <array>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <cstring>
#include <mutex>
#include <thread>
#include <vector>

namespace clferry {

/// Threads that make one copy after another, all working on the oldest. Waking a thread takes as
/// long as copying a small frame, so they spin for a moment before they go back to sleep.
class CopyCrew {
 public:
  /// How many copies may be started and not yet finished.
  static constexpr std::size_t depth = 8;

  struct Copy {
    const std::byte* from = nullptr;
    std::size_t fromPitch = 0;
    std::byte* to = nullptr;
    std::size_t toPitch = 0;
    std::size_t rowBytes = 0;
    std::size_t rows = 0;
  };

  /// The caller counts as one of the threads.
  explicit CopyCrew(std::size_t threads) {
    try {
      for (std::size_t i = 1; i < threads; ++i) helpers_.emplace_back([this] { help(); });
    } catch (...) {
      end();
      throw;
    }
  }
  ~CopyCrew() { end(); }
  CopyCrew(const CopyCrew&) = delete;
  CopyCrew& operator=(const CopyCrew&) = delete;
  CopyCrew(CopyCrew&&) = delete;
  CopyCrew& operator=(CopyCrew&&) = delete;

  /// Wakes one helper, which wakes the others. One that sleeps on costs only time, because the
  /// caller can do all the work.
  void rouse() {
    roused_ = true;
    wake_.notify_one();
  }

  void start(const Copy& copy) {
    Job& job = jobs_.at(started_ % depth);
    job.copy = copy;
    job.bandsLeft = bands;
    ++started_;
    rouse();
  }

  /// Returns when the oldest copy is done, and works on it until then.
  void finishOldest() {
    while (jobs_.at(finished_ % depth).bandsLeft > 0) {
      if (!copyBandBefore(finished_ + 1)) std::this_thread::yield();
    }
    ++finished_;
  }

  void finishAll() {
    while (finished_ < started_) finishOldest();
  }

 private:
  /// The parts of a copy that threads take.
  static constexpr std::size_t bands = 16;

  struct alignas(64) Job {
    Copy copy;
    std::atomic<std::size_t> bandsLeft = 0;
  };

  /// False if the copies before number `end` have no band left to take.
  bool copyBandBefore(std::size_t end) {
    std::size_t band = taken_;
    do {
      if (band >= end * bands) return false;
    } while (!taken_.compare_exchange_weak(band, band + 1));
    Job& job = jobs_.at(band / bands % depth);
    copyBand(job.copy, band % bands);
    --job.bandsLeft;
    return true;
  }

  static void copyBand(const Copy& copy, std::size_t band) {
    const std::size_t top = copy.rows * band / bands;
    const std::size_t rows = copy.rows * (band + 1) / bands - top;
    const bool packed = copy.fromPitch == copy.rowBytes && copy.toPitch == copy.rowBytes;
    const std::size_t together = packed ? rows : 1;
    for (std::size_t y = top; y < top + rows; y += together)
      std::memcpy(copy.to + y * copy.toPitch, copy.from + y * copy.fromPitch,
                  together * copy.rowBytes);
  }

  void help() {
    using Clock = std::chrono::steady_clock;
    constexpr std::chrono::microseconds spin(200);
    for (auto busy = Clock::now(); !ending_;) {
      if (copyBandBefore(started_)) {
        busy = Clock::now();
      } else if (Clock::now() - busy < spin) {
        std::this_thread::yield();
      } else {
        sleep();
        busy = Clock::now();
      }
    }
  }

  void sleep() {
    std::unique_lock lock(mutex_);
    if (!ending_) wake_.wait(lock);
    lock.unlock();
    if (roused_.exchange(false)) wake_.notify_all();
  }

  void end() {
    std::unique_lock lock(mutex_);
    ending_ = true;
    lock.unlock();
    wake_.notify_all();
    for (std::thread& helper : helpers_) helper.join();
  }

  std::array<Job, depth> jobs_;
  // These count from the crew's start, so a late helper cannot take a band of a copy that is gone.
  std::atomic<std::size_t> started_ = 0;
  std::atomic<std::size_t> taken_ = 0;  ///< In bands.
  std::size_t finished_ = 0;
  std::atomic<bool> roused_ = false;
  std::atomic<bool> ending_ = false;
  std::mutex mutex_;
  std::condition_variable wake_;
  std::vector<std::thread> helpers_;
};

}  // namespace clferry
