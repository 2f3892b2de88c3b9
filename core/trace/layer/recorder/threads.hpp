#pragma once

#include <memory>

#include "core/trace/layer/recorder/objects.hpp"

// A program can wait with no call that waits: by polling an event, or until a callback comes. That
// time is recorded as idle, for as much of it as the thread did no work of its own.
namespace clferry::layer::recorder {

class Thread {
 public:
  Thread();

  [[nodiscard]] Id id() const { return id_; }
  [[nodiscard]] int systemId() const { return systemId_; }
  /// The process started with it.
  [[nodiscard]] bool isFirst() const { return isFirst_; }

  // Around each call that has a record.
  void enter(std::uint64_t time);
  void leave(std::uint64_t time);

  // Around a question for an event's status.
  void beginPoll();
  void endPoll(cl_event event, bool ended);

  void awaitCallback();
  /// On the callback's own thread, as it starts.
  void callbackComes(Id event, Id frame);

 private:
  struct Poll {
    cl_event event = nullptr;  ///< The first that has not ended.
    Id id = 0;
    std::uint64_t left = 0;
    std::uint64_t work = 0;
    long sleeps = 0;
    format::Call* idle = nullptr;  ///< It lasts up to the last poll.
  };

  [[nodiscard]] std::uint64_t workSoFar() const;
  [[nodiscard]] bool isAsleep() const;
  [[nodiscard]] format::Call* addIdle(const Lock& lock, std::uint64_t start, std::uint64_t end,
                                      Id event, Id frame) const;
  void confirmCallbacks(std::uint64_t time);

  Id id_ = writer().newId();
  int systemId_;
  bool isFirst_;
  clockid_t clock_{};
  Poll poll_;
  std::atomic<int> callsUnderWay_ = 0;
  std::atomic<std::uint64_t> freeSince_ = 0;

  // Under the lock.
  std::uint64_t workAtMark_ = 0;  ///< When it last asked for a callback, or one came.
  std::vector<format::Call*> beforeCallbacks_;
  std::atomic<bool> toConfirm_ = false;
};

/// It is never destroyed: a destructor for a thread's end would need the dynamic linker's lock.
Thread& thisThread();
/// In a new child.
void forgetThisThread();

}  // namespace clferry::layer::recorder
