#include "core/staging/thread_pool.hpp"

#include <algorithm>
#include <utility>

#include "core/base/numbers.hpp"

namespace clferry {

ThreadPool::ThreadPool(std::size_t threads) {
  for (std::size_t i = 1; i < threads; ++i) {
    helpers_.emplace_back([this](const std::stop_token& stop) { help(stop); });
  }
}

void ThreadPool::help(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (wake_.wait(lock, stop, [this] { return next_ < count_; })) work(lock);
}

void ThreadPool::work(std::unique_lock<std::mutex>& lock) {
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

void ThreadPool::forEach(std::size_t count, const std::function<void(std::size_t)>& task) {
  std::unique_lock lock(mutex_);
  task_ = &task;
  count_ = count;
  next_ = finished_ = 0;
  if (count > 1) wake_.notify_all();
  work(lock);
  done_.wait(lock, [this] { return finished_ == count_; });
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void ThreadPool::forEachPiece(std::size_t total,
                              const std::function<void(std::size_t, std::size_t)>& task) {
  constexpr std::size_t piece = std::size_t{1} << 20;
  forEach(divideUp(total, piece),
          [&](std::size_t index) { task(index * piece, std::min(piece, total - index * piece)); });
}

}  // namespace clferry
