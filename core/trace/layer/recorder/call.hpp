#pragma once

#include "core/trace/layer/recorder/stamps.hpp"
#include "core/trace/layer/recorder/threads.hpp"

namespace clferry::layer::recorder {

/// An OpenCL function, as this process has named it in the trace.
struct Function {
  std::string_view name;
  Action action = Action::unknown;
  Id text = 0;
  std::atomic<format::Tally*> tally = nullptr;
};

/// For a name that is not in the dispatch table. It must last as long as the process.
Function& functionNamed(std::string_view name, Action action);

/// One call of the program, while it is in the layer. Its parts are in the trace file, or nowhere
/// if the call has no such part or the trace is full. What they hold may be lost at any moment.
class Call {
 public:
  /// The queue may be null.
  Call(Function& function, SharedQueue queue, std::span<const cl_event> waitList);
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;

  [[nodiscard]] format::Call& record() const { return *record_; }
  [[nodiscard]] format::Command& command() const { return *command_; }
  [[nodiscard]] format::Data& data() const { return *data_; }
  [[nodiscard]] format::Launch& launch() const { return *launch_; }
  [[nodiscard]] format::Build& build() const { return *build_; }
  [[nodiscard]] bool recorded() const { return record_ != &own_.call; }
  [[nodiscard]] const SharedQueue& queue() const { return queue_; }

  /// The call returns only when its command has ended.
  void setBlocking(bool blocking) {
    blocking_ = blocking;
    command_->blocking = static_cast<std::uint16_t>(blocking);
  }
  /// Its command is one of a series. `key` is a hash of what else decides its time.
  void setSeries(const Lock& lock, std::uint64_t key);
  /// To be done when its command has ended well.
  void setAfterwards(std::function<void()> work) { afterwards_ = std::move(work); }

  /// Where the driver is to put the command's event, given where the program wants it.
  cl_event* eventPlace(cl_event* programs);
  void begin();
  void end(cl_int error);
  /// In place of both, for a call that is over.
  void setPast(std::uint64_t start, std::uint64_t end, cl_int error);

 private:
  void store(Function& function, std::span<const cl_event> waitList);

  struct {
    format::Call call;
    format::Command command;
    format::Data data;
    format::Launch launch;
    format::Build build;
  } own_;
  format::Call* record_ = &own_.call;
  format::Command* command_ = &own_.command;
  format::Data* data_ = &own_.data;
  format::Launch* launch_ = &own_.launch;
  format::Build* build_ = &own_.build;

  Thread* thread_ = &thisThread();
  SharedQueue queue_;
  Action action_;
  bool blocking_ = false;
  bool hasWaitList_;
  bool stamped_ = false;
  std::shared_ptr<Series> series_;
  std::function<void()> afterwards_;
  cl_event* programsEvent_ = nullptr;
  cl_event ownEvent_ = nullptr;
};

/// Counts a call of a brief function, or records it if there is more to say.
void noteBrief(Function& function, std::uint64_t start, cl_int error);

}  // namespace clferry::layer::recorder
