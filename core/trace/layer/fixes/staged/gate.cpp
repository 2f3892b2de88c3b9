#include "core/trace/layer/fixes/staged/gate.hpp"

#include <atomic>
#include <vector>

#include "core/trace/layer/common/extensions.hpp"
#include "core/trace/layer/common/queries.hpp"

namespace clferry::layer::staged {

struct Claim::State {
  enum class Stage : std::uint8_t { waiting, disturbed, moving, over };

  explicit State(cl_command_queue claimed) : queue(claimed) {
    driver().clRetainCommandQueue(queue);
  }
  ~State() { driver().clReleaseCommandQueue(queue); }
  State(const State&) = delete;
  State& operator=(const State&) = delete;

  cl_command_queue queue;
  Stage stage = Stage::waiting;
  std::vector<cl_event> brakes;  ///< User events, behind which other commands wait.
};

namespace {

using Stage = Claim::State::Stage;

/// A null queue stands for any, since nothing says which one an extension's command goes to.
struct Gate {
  std::atomic<bool> guarding = false;
  std::vector<cl_command_queue> entered;  ///< By the calls that are enqueuing now.
  std::vector<std::shared_ptr<Claim::State>> claims;
};

Gate& gate() { return shared<Gate>(); }

bool meet(cl_command_queue entered, cl_command_queue claimed) {
  return entered == nullptr || entered == claimed;
}

void release(cl_event brake) {
  driver().clSetUserEventStatus(brake, CL_COMPLETE);
  driver().clReleaseEvent(brake);
}

void waitInQueue(Claim::State& claim) {
  auto* context = infoOf<cl_context>(driver().clGetCommandQueueInfo, claim.queue, CL_QUEUE_CONTEXT);
  cl_event brake = driver().clCreateUserEvent(context, nullptr);
  driver().clEnqueueBarrierWithWaitList(claim.queue, 1, &brake, nullptr);
  {
    const Lock lock;
    if (claim.stage == Stage::moving) return claim.brakes.push_back(brake);
  }
  release(brake);
}

/// The last is a marker, which even an empty queue takes a moment to reach.
bool areDone(cl_command_queue queue, std::span<const cl_event> events) {
  constexpr std::uint64_t moment = 50'000;
  const auto isDone = [](cl_event event) {
    return infoOf<cl_int>(driver().clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS) <=
           CL_COMPLETE;
  };
  driver().clFlush(queue);
  for (const std::uint64_t end = format::now() + moment; format::now() < end;) {
    if (std::ranges::all_of(events, isDone)) return true;
  }
  return false;
}

/// Lasts as long as a call that enqueues.
class Entry {
 public:
  explicit Entry(cl_command_queue queue) : queue_(queue) {
    std::vector<std::shared_ptr<Claim::State>> moving;
    {
      const Lock lock;
      gate().entered.push_back(queue);
      for (const auto& claim : gate().claims) {
        if (!meet(queue, claim->queue)) continue;
        if (claim->stage == Stage::waiting) claim->stage = Stage::disturbed;
        if (claim->stage == Stage::moving) moving.push_back(claim);
      }
    }
    for (const auto& claim : moving) waitInQueue(*claim);
  }
  ~Entry() {
    const Lock lock;
    gate().entered.erase(std::ranges::find(gate().entered, queue_));
  }
  Entry(const Entry&) = delete;
  Entry& operator=(const Entry&) = delete;

 private:
  cl_command_queue queue_;
};

struct ExtensionCommands {
  static bool wants(std::string_view name) { return name.starts_with("clEnqueue"); }
  /// As if it were being called from now on.
  static void miss() {
    const Lock lock;
    gate().entered.push_back(nullptr);
  }
  static Word call(const ExtensionCall& call) {
    const Entry entry(nullptr);
    return call.forward();
  }
};

}  // namespace

void guardQueues(Table& table) {
  wrapEnqueues(table, [](auto next, cl_command_queue queue, auto... rest) {
    if (!gate().guarding) return next(queue, rest...);
    const Entry entry(queue);
    return next(queue, rest...);
  });
  Extensions<ExtensionCommands>::wrapIn(table);
}

void beginGuarding() { gate().guarding = true; }

Claim::Claim(cl_command_queue queue, std::span<const cl_event> waitList, Patience patience)
    : state_(std::make_shared<State>(queue)) {
  {
    const Lock lock;
    if (!gate().guarding ||
        std::ranges::any_of(gate().entered, [&](auto other) { return meet(other, queue); }) ||
        std::ranges::any_of(gate().claims,
                            [&](const auto& other) { return other->queue == queue; }))
      return;
    gate().claims.push_back(state_);
  }
  // Unlike clFinish, a marker does not wait for what other threads enqueue later.
  cl_event marker = nullptr;
  if (driver().clEnqueueMarkerWithWaitList(queue, 0, nullptr, &marker) != CL_SUCCESS) return;
  std::vector earlier(waitList.begin(), waitList.end());
  earlier.push_back(marker);
  const auto undisturbed = [this](const Lock&) { return state_->stage == Stage::waiting; };
  const bool first = undisturbed(Lock());
  const bool empty =
      first && (patience == Patience::endless || areDone(queue, earlier)) &&
      driver().clWaitForEvents(static_cast<cl_uint>(earlier.size()), earlier.data()) == CL_SUCCESS;
  driver().clReleaseEvent(marker);
  const Lock lock;
  holds_ = empty && undisturbed(lock);
  if (holds_) state_->stage = Stage::moving;
}

Claim::~Claim() {
  {
    const Lock lock;
    state_->stage = Stage::over;
    std::erase(gate().claims, state_);
  }
  std::ranges::for_each(state_->brakes, release);
}

}  // namespace clferry::layer::staged
