#pragma once

#include "core/trace/layer/recorder/call.hpp"

// How a function of the dispatch table comes to be recorded.
namespace clferry::layer::recorder {

/// Calls the function, and gives its result and its error code, however it returns that.
template <class... Arguments>
auto withError(auto function, cl_int& error, Arguments... arguments) {
  if constexpr (isAmong<cl_int*, Arguments...>) {
    std::tuple all(arguments...);
    cl_int*& place = std::get<sizeof...(Arguments) - 1>(all);
    if (place == nullptr) place = &error;
    const auto result = std::apply(function, all);
    error = *place;
    return result;
  } else if constexpr (std::is_same_v<decltype(function(arguments...)), cl_int>) {
    return error = function(arguments...);
  } else {
    return function(arguments...);
  }
}

template <class... Arguments>
SharedQueue queueAmong(Arguments... arguments) {
  if constexpr (isAmong<cl_command_queue, Arguments...>) {
    return queueOf(std::get<cl_command_queue>(std::tuple(arguments...)));
  } else {
    (static_cast<void>(arguments), ...);
    return nullptr;
  }
}

/// A call with its arguments, which can be passed on to the driver.
template <class Result, class... Arguments>
class CallOf : public Call {
 public:
  CallOf(Function& function, Result (*next)(Arguments...), Arguments... arguments)
      : Call(function, queueAmong(arguments...), waitListAmong(0, arguments...)),
        next_(next),
        arguments_(arguments...) {}

  Result forward() { return forward(next_); }

  /// Times `function`, which is given the arguments.
  Result forward(auto function) {
    if constexpr (isAmong<cl_event*, Arguments...>) {
      auto& event = std::get<cl_event*>(arguments_);
      event = eventPlace(event);
    }
    // Its end is noted whatever the result, even if there is none.
    struct Ending {
      Call* call;
      cl_int error = CL_SUCCESS;
      ~Ending() { call->end(error); }
    } ending{this};
    begin();
    return std::apply([&](auto... all) { return withError(function, ending.error, all...); },
                      arguments_);
  }

 private:
  Result (*next_)(Arguments...);
  std::tuple<Arguments...> arguments_;
};

/// For a brief function, in place of a CallOf.
template <class Result, class... Arguments>
class BriefCallOf {
 public:
  BriefCallOf(Function& function, Result (*next)(Arguments...), Arguments... arguments)
      : function_(&function), next_(next), arguments_(arguments...) {}

  Result forward() { return forward(next_); }

  Result forward(auto function) {
    cl_int error = CL_SUCCESS;
    const std::uint64_t start = now();
    const Result result =
        std::apply([&](auto... all) { return withError(function, error, all...); }, arguments_);
    noteBrief(*function_, start, error);
    return result;
  }

 private:
  Function* function_;
  Result (*next_)(Arguments...);
  std::tuple<Arguments...> arguments_;
};

template <auto entry, class Hook>
struct Recording {
  auto operator()(auto next, auto... arguments) const {
    constexpr format::Function declared = Declared<entry>::function;
    static Function function{declared.name, declared.action};
    if constexpr (declared.action == Action::query || declared.action == Action::argument) {
      BriefCallOf call(function, next, arguments...);
      return Hook()(call, arguments...);
    } else {
      CallOf call(function, next, arguments...);
      return Hook()(call, arguments...);
    }
  }
};

/// From now on these functions are recorded. The hook, which captures nothing, is given a CallOf or
/// a BriefCallOf, and the arguments.
template <auto... entries, class Hook>
void record(Table& table, Hook) {
  (wrap<entries>(table, Recording<entries, Hook>()), ...);
}

/// The hook of a call of which only the times, the queue and the wait list matter.
inline constexpr auto timesOnly = [](auto& call, auto...) { return call.forward(); };

/// The hook of a function that keeps an object of `Entries`.
template <class Entries>
inline constexpr auto retaining = [](auto& call, auto handle) {
  shared<Entries>().retain(handle);
  return call.forward();
};

void recordSetUp(Table& table);
void recordPrograms(Table& table);
void recordLaunches(Table& table);
void recordAllocations(Table& table);
void recordTransfers(Table& table);
void recordMapsAndCopies(Table& table);
void recordEvents(Table& table);
void recordExtensions(Table& table);

}  // namespace clferry::layer::recorder
