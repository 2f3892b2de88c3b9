#pragma once

#include <memory>

#include "core/layer/common/wrapper.hpp"

// A staged transfer is many commands, and must act on an in-order queue as one would. So its pieces
// go through a queue of the layer's own, while the program's queue is empty and is kept so.
namespace clferry::layer::staged {

/// The table beneath this fix.
inline Table& driver() { return shared<Table, class Claim>(); }

/// Lets every command that is enqueued, by an extension too, meet the claims.
void guardQueues(Table& table);

/// While it holds, a command that another thread or a callback enqueues waits in the queue. Its
/// call does not wait, since the driver may need that thread for the pieces.
class Claim {
 public:
  /// Waits for the list and for the queue's commands, as a blocking call would.
  Claim(cl_command_queue queue, std::span<const cl_event> waitList);
  ~Claim();
  Claim(const Claim&) = delete;
  Claim& operator=(const Claim&) = delete;

  /// False if another command came meanwhile, or an earlier one failed.
  [[nodiscard]] bool holds() const { return holds_; }

  struct State;

 private:
  std::shared_ptr<State> state_;
  bool holds_ = false;
};

}  // namespace clferry::layer::staged
