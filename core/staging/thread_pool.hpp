#pragma once

#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "core/system/host.hpp"

namespace clferry {

/// Threads that sleep between jobs, so that they do not disturb what is timed.
class ThreadPool {
 public:
  /// The caller counts as one of the threads.
  explicit ThreadPool(std::size_t threads = usableCores());

  [[nodiscard]] std::size_t size() const { return helpers_.size() + 1; }

  /// Calls `task` for each index below `count`, in rising order over all the threads, and returns
  /// when all calls have. The first exception of any is then thrown. One job runs at a time.
  void forEach(std::size_t count, const std::function<void(std::size_t)>& task);

  /// The same for pieces of `total` bytes, each large enough to be worth a thread.
  void forEachPiece(std::size_t total,
                    const std::function<void(std::size_t offset, std::size_t size)>& task);

 private:
  void help(const std::stop_token& stop);
  void work(std::unique_lock<std::mutex>& lock);

  std::mutex mutex_;
  std::condition_variable_any wake_;
  std::condition_variable done_;
  const std::function<void(std::size_t)>* task_ = nullptr;
  std::size_t count_ = 0;
  std::size_t next_ = 0;
  std::size_t finished_ = 0;
  std::exception_ptr failure_;
  std::vector<std::jthread> helpers_;
};

}  // namespace clferry
