#pragma once

#include <map>
#include <vector>

#include "core/engine/opencl/opencl.hpp"
#include "core/run/step_call.hpp"

namespace clferry {

/// The calls of one untimed step. wrapped_calls.cpp feeds it. It hears only its own thread, since
/// another may belong to another run, and outlive the log.
class CallLog {
 public:
  /// Runs `note` on the log that is listening, if any is. With none, that costs one load.
  static void with(const auto& note) {
    if (CallLog* log = listening()) note(*log);
  }

  CallLog() = default;
  ~CallLog() { pause(); }
  CallLog(const CallLog&) = delete;
  CallLog& operator=(const CallLog&) = delete;

  /// Forgets what it had, and listens on this thread.
  void begin();
  void pause();
  void resume() { listening() = this; }
  void enter(const Phase& phase);
  [[nodiscard]] const std::vector<StepCall>& calls() const { return calls_; }

  // The rest is for `with`.

  /// Fills in its phase.
  void add(StepCall call);
  /// A call that takes `amount` from one place to another.
  void addMove(std::string function, const Place& from, const Place& to, std::string_view amount);
  /// "Buffer 2", numbered as the step meets them.
  Place placeOf(cl_mem object);
  [[nodiscard]] Place placeOf(const void* host) const;
  void noteMade(const void* object) { references_[object] = 1; }
  /// Whether that gave up the last hold on something that the step had made.
  bool changeHolds(const void* object, int by);
  /// Gives host memory a name of its own.
  void name(const void* host, std::size_t size, std::string_view as) { named_[host] = {size, as}; }
  /// A frame has become an argument of the next kernel: first its input, last its output.
  void noteArgument(Place frame) { arguments_.push_back(std::move(frame)); }
  std::vector<Place> takeArguments() { return std::exchange(arguments_, {}); }

 private:
  static CallLog*& listening() {
    // NOLINTNEXTLINE(*-avoid-non-const-global-variables)
    static constinit thread_local CallLog* log = nullptr;
    return log;
  }

  std::vector<StepCall> calls_;
  std::string phase_;
  std::size_t phaseBegan_ = 0;
  std::map<cl_mem, Place> objects_;
  std::map<const void*, int> references_;
  std::map<const void*, std::pair<std::size_t, std::string_view>> named_;
  std::vector<Place> arguments_;
};

inline constexpr std::string_view mappedMemory = "Mapped memory";
inline Place svmPlace() { return {Side::device, "SVM"}; }

/// Work of the host's own, which no OpenCL call shows.
void logHostCopy(std::size_t bytes, const void* from, const void* to);
void logNewArray(std::string_view function, std::span<const std::byte> array);
void logOtherWork(std::string_view function, std::string_view arguments);

}  // namespace clferry
