#include "core/trace/layer/recorder/call.hpp"

#include "core/trace/layer/recorder/stacks.hpp"

namespace clferry::layer::recorder {
namespace {

/// In nanoseconds.
constexpr std::uint64_t longestBrief = 200'000;

bool isOneOf(Action action, auto... others) { return ((action == others) || ...); }

Id nameOf(const Lock& lock, Function& function) {
  if (function.text == 0) function.text = writer().addText(lock, function.name);
  return function.text;
}

/// A list that is too long for a record ends with an unknown event.
std::vector<Id> idsOf(const Lock& lock, std::span<const cl_event> waitList) {
  constexpr std::size_t most = TraceWriter::longestList / sizeof(Id);
  std::vector<Id> ids(std::min(waitList.size(), most));
  for (std::size_t i = 0; i < std::min(waitList.size(), most - 1); ++i) {
    if (const Event* event = shared<Events>().find(lock, waitList[i])) ids[i] = event->id;
  }
  return ids;
}

}  // namespace

Function& functionNamed(std::string_view name, Action action) {
  const Lock lock;
  Function& function = shared<std::map<std::string_view, Function>>()[name];
  if (function.name.empty()) std::tie(function.name, function.action) = std::pair(name, action);
  return function;
}

Call::Call(Function& function, SharedQueue queue, std::span<const cl_event> waitList)
    : queue_(std::move(queue)), action_(function.action), hasWaitList_(!waitList.empty()) {
  own_.call = {
      .start = now(), .frame = stackOfThisCall(), .thread = thread_->id(), .action = action_};
  if (queue_)
    std::tie(own_.command.queue, own_.call.device) = std::pair(queue_->id, queue_->device);
  store(function, waitList);
  if (action_ == Action::wait) setBlocking(true);
}

void Call::store(Function& function, std::span<const cl_event> waitList) {
  using enum Action;
  TraceWriter& trace = writer();
  const Lock lock;
  own_.call.function = nameOf(lock, function);
  const std::vector<Id> ids = idsOf(lock, waitList);
  const auto list = std::as_bytes(std::span(ids));
  if (!trace.reserve(lock, sizeof own_ + sizeof(format::WaitList) + format::roomAfter(list.size())))
    return;
  record_ = trace.add(lock, own_.call);
  if (queue_ || isOneOf(action_, wait, userEvent, signal, callback))
    command_ = trace.add(lock, own_.command);
  if (!ids.empty())
    trace.add(lock, format::WaitList{.count = static_cast<std::uint32_t>(ids.size())}, list);
  if (isOneOf(action_, allocate, release, upload, download, map, unmap, copy, fill, migrate))
    data_ = trace.add(lock, own_.data);
  if (isOneOf(action_, Action::launch, replay)) launch_ = trace.add(lock, own_.launch);
  if (action_ == Action::build) build_ = trace.add(lock, own_.build);
}

// Only in order, and with no wait list, do its neighbours say when a command ran.
void Call::setSeries(const Lock& lock, std::uint64_t key) {
  if (!recorded() || !queue_ || queue_->outOfOrder || hasWaitList_) return;
  series_ = seriesFor(lock, mixed(key, queue_->id));
  command_->series = series_->id();
}

cl_event* Call::eventPlace(cl_event* programs) {
  programsEvent_ = programs;
  stamped_ = recorded() && queue_ && queue_->profiling &&
             !isOneOf(action_, Action::marker, Action::barrier);
  if (!stamped_ || programs != nullptr) return programs;
  stamped_ = !series_ || series_->wantsStamps();
  command_->leftOut = stamped_ ? 0 : 1;
  return stamped_ ? &ownEvent_ : nullptr;
}

void Call::begin() {
  thread_->enter(own_.call.start);
  record_->start = now();
}

void Call::end(cl_int error) {
  const std::uint64_t time = now();
  record_->error = error;
  record_->end = time;
  cl_event event = programsEvent_ == nullptr ? ownEvent_ : *programsEvent_;
  if (error == CL_SUCCESS && event != nullptr) {
    if (programsEvent_ != nullptr) {
      const Id id = command_->event = writer().newId();
      shared<Events>().add(event, {id, queue_});
      if (stamped_) driver().clRetainEvent(event);
    }
    if (stamped_)
      awaitStamps(*queue_, {event, command_, std::move(series_), std::move(afterwards_)});
  }
  if (blocking_) collectStamps();
  thread_->leave(time);
}

void Call::setPast(std::uint64_t start, std::uint64_t end, cl_int error) {
  record_->start = start;
  record_->error = error;
  record_->end = end;
}

// Programs ask questions to learn whether they may, so a refused one is no news.
void noteBrief(Function& function, std::uint64_t start, cl_int error) {
  const std::uint64_t end = now();
  if (end - start > longestBrief || (error != CL_SUCCESS && function.action != Action::query))
    return Call(function, nullptr, {}).setPast(start, end, error);
  if (function.tally == nullptr) {
    const Lock lock;
    function.tally = writer().add(lock, format::Tally{.function = nameOf(lock, function)});
  }
  if (format::Tally* tally = function.tally) {
    addTo(tally->calls, 1);
    addTo(tally->time, end - start);
  }
}

}  // namespace clferry::layer::recorder
