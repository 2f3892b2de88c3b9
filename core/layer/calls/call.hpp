#pragma once

#include <shared_mutex>

#include "core/layer/objects.hpp"
#include "core/layer/recording/call_sites.hpp"

namespace clferry::layer {

/// One call of the program, while it is in the layer.
class Call {
 public:
  /// `function` must be a literal. The queue may be null.
  Call(const char* function, Origin origin, cl_command_queue queue);
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;

  /// In the trace file, or nowhere if calls are not recorded.
  [[nodiscard]] format::Call& record() const { return *record_; }
  [[nodiscard]] bool recorded() const { return record_ != &unrecorded_; }
  [[nodiscard]] bool succeeded() const { return record_->error == CL_SUCCESS; }
  /// Null if it has none.
  [[nodiscard]] Queue* queue() const { return queue_.get(); }

  /// Notes the object that the call is about, and gives it. Null for an unknown one.
  std::shared_ptr<Memory> about(cl_mem handle, bool changesIt);

 protected:
  /// Where the driver is to put the command's event, given where the program wants it.
  cl_event* eventPlace(cl_event* programs);
  /// Before a command is enqueued: waits until no transfer is being staged on its queue.
  void passGate();
  void begin();
  void end(cl_int error);

 private:
  format::Call unrecorded_;
  format::Call* record_ = &unrecorded_;
  std::shared_ptr<Queue> queue_;
  std::shared_lock<std::shared_timed_mutex> gate_;
  cl_event ownEvent_ = nullptr;
  cl_event* event_ = nullptr;
};

}  // namespace clferry::layer
