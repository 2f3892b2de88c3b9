#pragma once

#include <functional>

#include "core/trace/layer/common/program_state.hpp"
#include "core/trace/layer/recorder/objects.hpp"

// Commands' times, which can be read only once they have ended.
namespace clferry::layer::recorder {

/// Launches that do the same work. An event can cost more than a short kernel, so once they have
/// proved short only a sample gets one.
class Series {
 public:
  [[nodiscard]] Id id() const { return id_; }
  /// Whether the next command is in the sample.
  bool wantsStamps();
  void note(std::uint64_t time);

 private:
  Id id_ = writer().newId();
  std::atomic<std::uint32_t> shortInARow_ = 0;
  std::atomic<std::uint64_t> commands_ = 0;
};

/// `key` is a hash of all that decides a command's time.
std::shared_ptr<Series> seriesFor(const Lock& lock, std::uint64_t key);

struct Stamped {
  cl_event event = nullptr;
  format::Command* record = nullptr;
  std::shared_ptr<Series> series{};
  std::function<void()> afterwards{};  ///< Unless the command has failed.
};

/// Takes over a reference to the event, until its stamps are in the record.
void awaitStamps(const Queue& queue, Stamped command);

/// Fills in the records of the commands that have ended. It waits for none. In a callback, their
/// events are kept for later.
void collectStamps(bool inCallback = insideCallback());

/// An event keeps its context alive, and perhaps its objects. From now on the program could notice.
void expectDestructors();
/// Before the program's release of anything. What the layer holds must not outlast it for long.
void beforeRelease();

/// In a new child, where the parent's events mean nothing.
void forgetStamps();

}  // namespace clferry::layer::recorder
