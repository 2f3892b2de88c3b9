#pragma once

// The headers that advice writes take the text of this namespace as it is. So it is C++17, and
// needs nothing but the standard library.

#include <algorithm>
#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace clferry {

/// Threads that are started once, and sleep between jobs.
class ThreadPool {
 public:
  /// The caller counts as one of the threads.
  explicit ThreadPool(std::size_t threads) {
    try {
      for (std::size_t i = 1; i < threads; ++i) helpers_.emplace_back([this] { help(); });
    } catch (...) {
      end();
      throw;
    }
  }
  ~ThreadPool() { end(); }
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ThreadPool(ThreadPool&&) = delete;
  ThreadPool& operator=(ThreadPool&&) = delete;

  [[nodiscard]] std::size_t size() const { return helpers_.size() + 1; }

  /// Calls `task` for each index below `count`, in rising order over all the threads, and returns
  /// when all calls have. The first exception of any is then thrown. One job runs at a time.
  void forEach(std::size_t count, const std::function<void(std::size_t)>& task) {
    std::unique_lock lock(mutex_);
    task_ = &task;
    count_ = count;
    next_ = finished_ = 0;
    if (count > 1) wake_.notify_all();
    work(lock);
    while (finished_ < count_) done_.wait(lock);
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
  }

  /// Calls `task(offset, size)` for pieces of `total` bytes, each large enough to be worth a
  /// thread.
  template <class Task>
  void forEachPiece(std::size_t total, const Task& task) {
    constexpr std::size_t piece = std::size_t{1} << 20;
    forEach((total + piece - 1) / piece, [&](std::size_t index) {
      task(index * piece, std::min(std::size_t{piece}, total - index * piece));
    });
  }

 private:
  void help() {
    std::unique_lock lock(mutex_);
    while (!ending_) next_ < count_ ? work(lock) : wake_.wait(lock);
  }

  void work(std::unique_lock<std::mutex>& lock) {
    while (next_ < count_) {
      const std::size_t index = next_++;
      lock.unlock();
      try {
        (*task_)(index);
        lock.lock();
      } catch (...) {
        lock.lock();
        if (!failure_) failure_ = std::current_exception();
      }
      if (++finished_ == count_) done_.notify_one();
    }
  }

  void end() {
    std::unique_lock lock(mutex_);
    ending_ = true;
    lock.unlock();
    wake_.notify_all();
    for (std::thread& helper : helpers_) helper.join();
  }

  std::mutex mutex_;
  std::condition_variable wake_;
  std::condition_variable done_;
  const std::function<void(std::size_t)>* task_ = nullptr;
  std::size_t count_ = 0;
  std::size_t next_ = 0;
  std::size_t finished_ = 0;
  bool ending_ = false;
  std::exception_ptr failure_;
  std::vector<std::thread> helpers_;
};

}  // namespace clferry
