#pragma once

#include <memory>

#include "core/trace/layer/common/wrapper.hpp"

// A staged transfer is many commands, and must act on an in-order queue as one would. So its pieces
// go through a queue of the layer's own, while the program's queue is empty and is kept so.
namespace clferry::layer::staged {

/// The table beneath this fix.
inline Table& driver() { return shared<Table, class Claim>(); }

/// Lets every command that is enqueued, by an extension too, meet the claims.
void guardQueues(Table& table);
/// Until then they pass at no cost. Call it before the program has a queue that may be claimed.
void beginGuarding();

/// While it holds, a command that another thread or a callback enqueues waits in the queue. Its
/// call does not wait, since the driver may need that thread for the pieces.
class Claim {
 public:
  /// For the list and for the queue's commands. A blocking call would wait for them anyway.
  enum class Patience : std::uint8_t { none, endless };

  Claim(cl_command_queue queue, std::span<const cl_event> waitList, Patience patience);
  ~Claim();
  Claim(const Claim&) = delete;
  Claim& operator=(const Claim&) = delete;

  /// False if another command came meanwhile, or an earlier one failed or is not yet done.
  [[nodiscard]] bool holds() const { return holds_; }

  struct State;

 private:
  std::shared_ptr<State> state_;
  bool holds_ = false;
};

}  // namespace clferry::layer::staged
